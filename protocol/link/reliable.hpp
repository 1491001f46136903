// Messages that arrive once and in order: a stream of length-prefixed bytes, cut into chunks.
#pragma once

#include <bitset>
#include <optional>
#include <vector>

#include "protocol/link/backlog.hpp"
#include "protocol/link/bytes.hpp"

namespace volley::link {

/// A sender sends at most this many bytes past the first unacknowledged one.
constexpr std::size_t stream_window = 16384;

/// The piece of the stream that one packet carries.
struct Chunk {
  std::uint32_t offset = 0;  // The low 32 bits of its position in the stream.
  Bytes data;
};

class ReliableSender {
 public:
  /// Both ends must agree where the stream starts. The protocol says 0.
  explicit ReliableSender(std::size_t max_queued_bytes, std::uint64_t start = 0);

  /// Queues a message. Returns false, without queueing it, if the peer is too far behind.
  [[nodiscard]] bool push(Bytes message);

  [[nodiscard]] bool has_chunk() const;

  /// Returns the chunk to put in the packet `sequence`, which is empty if none is due. The data is
  /// valid until the next call on this sender.
  [[nodiscard]] Chunk take_chunk(Sequence sequence, std::size_t max_size);

  void settle(DeliveryReport report);

  /// Returns all from the first unacknowledged byte on, whether or not it has been sent. The data
  /// is valid until the next `push`, or the next report of a delivery.
  [[nodiscard]] Chunk unacknowledged() const {
    return {.offset = static_cast<std::uint32_t>(queue_offset_), .data = queue_};
  }

  [[nodiscard]] bool all_delivered() const { return queue_.empty(); }
  [[nodiscard]] std::size_t queued_bytes() const { return queue_.size(); }
  /// The position in the stream up to which all has arrived.
  [[nodiscard]] std::uint64_t delivered() const { return queue_offset_; }

 private:
  std::size_t max_queued_bytes_;
  std::uint64_t queue_offset_;
  std::vector<std::uint8_t> queue_;  // From the first unacknowledged byte.
  Backlog backlog_;
};

class ReliableReceiver {
 public:
  explicit ReliableReceiver(std::size_t max_message_size, std::uint64_t start = 0)
      : max_message_size_(max_message_size),
        buffer_offset_(start),
        popped_(start),
        complete_(start),
        contiguous_(start) {}

  /// Returns false if the chunk is beyond the window, or a message's length is over the limit.
  [[nodiscard]] bool receive(const Chunk& chunk);

  /// Returns the next complete message, aligned and valid until the next call. Pop every message
  /// after each chunk, or the buffer grows without bound.
  [[nodiscard]] std::optional<Bytes> pop();

 private:
  [[nodiscard]] bool scan_message_lengths();

  std::size_t max_message_size_;
  // Stream positions: buffer_offset_ <= popped_ <= complete_ <= contiguous_. Whole messages end at
  // `complete_`, and the bytes received without a gap at `contiguous_`.
  std::uint64_t buffer_offset_;
  std::uint64_t popped_;
  std::uint64_t complete_;
  std::uint64_t contiguous_;
  std::vector<std::uint8_t> buffer_;
  /// The bytes received past `contiguous_`, by position modulo the window.
  std::bitset<stream_window> out_of_order_;
  std::vector<std::uint8_t> message_;
};

}  // namespace volley::link

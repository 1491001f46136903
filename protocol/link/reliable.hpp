// Messages that arrive once and in order: a stream of length-prefixed bytes, cut into chunks.
#pragma once

#include <bitset>
#include <optional>
#include <vector>

#include "protocol/link/backlog.hpp"
#include "protocol/link/bytes.hpp"

namespace volley::link {

/// A sender stays within this many bytes of the first one that is not acknowledged.
constexpr std::size_t stream_window = 16384;

struct Chunk {
  std::uint32_t offset = 0;  // The low bits of its place in the stream.
  Bytes data;
};

class ReliableSender {
 public:
  /// Both ends must agree where the stream starts. The protocol says 0.
  explicit ReliableSender(std::size_t max_queued_bytes, std::uint64_t start = 0);

  /// False, with nothing queued, if the peer is too far behind.
  [[nodiscard]] bool push(Bytes message);

  [[nodiscard]] bool has_chunk() const;

  /// The next chunk, if any, for the packet with this sequence. It lasts until the next call.
  [[nodiscard]] Chunk take_chunk(Sequence sequence, std::size_t max_size);

  void settle(DeliveryReport report);

  [[nodiscard]] bool all_delivered() const { return queue_.empty(); }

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
        whole_(start),
        contiguous_(start) {}

  /// False if the sender has broken the window or announced a message over the limit.
  [[nodiscard]] bool receive(const Chunk& chunk);

  /// The next whole message, aligned. It lasts until the next call. Take them all after each
  /// chunk, since that is what bounds the buffer.
  [[nodiscard]] std::optional<Bytes> pop();

 private:
  [[nodiscard]] bool measure_messages();

  std::size_t max_message_size_;
  // Places in the stream: buffer_offset_ <= popped_ <= whole_ <= contiguous_.
  std::uint64_t buffer_offset_;
  std::uint64_t popped_;
  std::uint64_t whole_;
  std::uint64_t contiguous_;
  std::vector<std::uint8_t> buffer_;
  std::bitset<stream_window> early_;  // Bytes past `contiguous_`, by place modulo the window.
  std::vector<std::uint8_t> message_;
};

}  // namespace volley::link

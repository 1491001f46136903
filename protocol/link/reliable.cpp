#include "protocol/link/reliable.hpp"

namespace volley::link {
namespace {

using Length = std::uint32_t;

// Enough for a steady flow of events, so that ticks do not allocate for them.
constexpr std::size_t initial_queue_bytes = 4096;
constexpr std::size_t max_chunks = 32;

}  // namespace

ReliableSender::ReliableSender(std::size_t max_queued_bytes, std::uint64_t start)
    : max_queued_bytes_(max_queued_bytes), queue_offset_(start), backlog_(max_chunks, max_chunks) {
  queue_.reserve(initial_queue_bytes);
}

bool ReliableSender::push(Bytes message) {
  const std::size_t before = queue_.size();
  const std::size_t after = before + sizeof(Length) + message.size();
  if (after > max_queued_bytes_) return false;
  queue_.resize(after);
  Writer out{std::span(queue_).subspan(before)};
  out.number(static_cast<Length>(message.size()));
  out.bytes(message);
  backlog_.owe({queue_offset_ + before, queue_offset_ + after});
  return true;
}

bool ReliableSender::has_chunk() const {
  return backlog_.owes() && backlog_.can_carry_more() &&
         backlog_.first_owed().begin < queue_offset_ + stream_window;
}

Chunk ReliableSender::take_chunk(Sequence sequence, std::size_t max_size) {
  if (!has_chunk()) return {};
  Span span = backlog_.first_owed();
  span.end = std::min({span.end, span.begin + max_size, queue_offset_ + stream_window});
  backlog_.pay(span.end);
  backlog_.carry(sequence, span);
  return {.offset = static_cast<std::uint32_t>(span.begin),
          .data = Bytes(queue_).subspan(span.begin - queue_offset_, span.end - span.begin)};
}

void ReliableSender::settle(DeliveryReport report) {
  if (queue_.empty()) return;
  backlog_.settle(report);
  const std::uint64_t keep_from = backlog_.lowest_unacknowledged(queue_offset_ + queue_.size());
  queue_.erase(queue_.begin(),
               queue_.begin() + static_cast<std::ptrdiff_t>(keep_from - queue_offset_));
  queue_offset_ = keep_from;
}

bool ReliableReceiver::receive(const Chunk& chunk) {
  const std::int64_t begin = static_cast<std::int32_t>(chunk.offset - contiguous_);
  const std::int64_t end = begin + std::ssize(chunk.data);
  if (chunk.data.empty() || end <= 0) return true;
  if (end > static_cast<std::int64_t>(stream_window)) return false;
  // No data after an oversized message can ever be popped, so none may be buffered.
  if (!scan_message_lengths()) return false;

  buffer_.erase(buffer_.begin(),
                buffer_.begin() + static_cast<std::ptrdiff_t>(popped_ - buffer_offset_));
  buffer_offset_ = popped_;
  buffer_.resize(std::max<std::size_t>(buffer_.size(), contiguous_ + end - buffer_offset_));
  for (std::int64_t at = std::max<std::int64_t>(begin, 0); at < end; ++at) {
    buffer_[contiguous_ + at - buffer_offset_] = chunk.data[at - begin];
    out_of_order_.set((contiguous_ + at) % stream_window);
  }
  for (; out_of_order_[contiguous_ % stream_window]; ++contiguous_) {
    out_of_order_.reset(contiguous_ % stream_window);
  }
  return scan_message_lengths();
}

bool ReliableReceiver::scan_message_lengths() {
  while (contiguous_ - complete_ >= sizeof(Length)) {
    const auto size = Reader(Bytes(buffer_).subspan(complete_ - buffer_offset_)).number<Length>();
    if (size > max_message_size_) return false;
    if (contiguous_ - complete_ < sizeof(Length) + size) break;
    complete_ += sizeof(Length) + size;
  }
  return true;
}

std::optional<Bytes> ReliableReceiver::pop() {
  if (popped_ == complete_) return std::nullopt;
  Reader in(Bytes(buffer_).subspan(popped_ - buffer_offset_));
  const Bytes message = in.bytes(in.number<Length>());
  popped_ += sizeof(Length) + message.size();
  message_.assign(message.begin(), message.end());
  return message_;
}

}  // namespace volley::link

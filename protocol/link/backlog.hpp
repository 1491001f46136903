// Tracks, in constant memory, which of a series of numbered items a peer has yet to receive.
#pragma once

#include <vector>

#include "protocol/link/acks.hpp"

namespace volley::link {

/// The half-open range [begin, end).
struct Span {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  [[nodiscard]] bool empty() const { return begin >= end; }
  friend bool operator==(Span, Span) = default;
};

/// Each item is owed (waiting to be sent or resent), in flight, or acknowledged. When a table is
/// full, extra items are marked as owed, which costs a resend but loses no data.
class Backlog {
 public:
  Backlog(std::size_t max_owed_spans, std::size_t max_spans_in_flight);

  /// Marks the span as waiting to be sent.
  void owe(Span span);

  [[nodiscard]] bool owes() const { return !owed_.empty(); }
  /// The lowest run of owed numbers.
  [[nodiscard]] Span first_owed() const { return owed_.front(); }

  /// Removes the numbers below `end` from `first_owed()`.
  void pay(std::uint64_t end);

  /// Records that the packet `sequence` carries the span. Sequences must not decrease.
  void carry(Sequence sequence, Span span);

  /// Forgets what a delivered packet carried, or marks what a lost one carried as owed again.
  void settle(DeliveryReport report);

  [[nodiscard]] bool can_carry_more() const { return in_flight_.size() < max_spans_in_flight_; }

  /// The lowest number that is owed or in flight, or `otherwise` if that is lower.
  [[nodiscard]] std::uint64_t lowest_unacknowledged(std::uint64_t otherwise) const;

 private:
  // Kept small, since a connection reserves hundreds of these.
  struct SentSpan {
    std::uint64_t begin = 0;
    std::uint32_t size = 0;
    std::uint32_t sequence = 0;  // The low bits.
  };

  void close_smallest_gap();

  std::size_t max_owed_spans_;
  std::size_t max_spans_in_flight_;
  std::vector<Span> owed_;  // In order, with gaps between them.
  std::vector<SentSpan> in_flight_;
};

}  // namespace volley::link

// Tracks which of a series of numbered things a peer still lacks, in constant memory.
#pragma once

#include <vector>

#include "protocol/link/acks.hpp"

namespace volley::link {

/// The numbers from `begin` up to, but without, `end`.
struct Span {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  [[nodiscard]] bool empty() const { return begin >= end; }
  friend bool operator==(Span, Span) = default;
};

/// Each thing is owed, in flight, or acknowledged. When its tables are full a backlog errs towards
/// owing, which costs a repeat and loses nothing.
class Backlog {
 public:
  Backlog(std::size_t max_owed_spans, std::size_t max_spans_in_flight);

  void owe(Span span);

  [[nodiscard]] bool owes() const { return !owed_.empty(); }
  /// The lowest run of owed numbers.
  [[nodiscard]] Span first_owed() const { return owed_.front(); }

  /// Stops owing the numbers of `first_owed()` below `end`.
  void pay(std::uint64_t end);

  /// Notes that a packet carries the span. Sequences never go down.
  void carry(Sequence sequence, Span span);

  /// What a lost packet carried is owed again.
  void settle(DeliveryReport report);

  [[nodiscard]] bool can_carry_more() const { return in_flight_.size() < max_spans_in_flight_; }

  /// The lowest number that is owed or in flight, or `otherwise` if that is lower.
  [[nodiscard]] std::uint64_t lowest_unacknowledged(std::uint64_t otherwise) const;

 private:
  // Small, since a connection has room for hundreds.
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

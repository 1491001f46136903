#include "protocol/link/backlog.hpp"

#include <cassert>

namespace volley::link {

Backlog::Backlog(std::size_t max_owed_spans, std::size_t max_spans_in_flight)
    : max_owed_spans_(max_owed_spans), max_spans_in_flight_(max_spans_in_flight) {
  owed_.reserve(max_owed_spans + 1);
  in_flight_.reserve(max_spans_in_flight);
}

void Backlog::owe(Span span) {
  if (span.empty()) return;
  const auto first = std::ranges::lower_bound(owed_, span.begin, {}, &Span::end);
  auto last = first;
  for (; last != owed_.end() && last->begin <= span.end; ++last) {
    span = {std::min(span.begin, last->begin), std::max(span.end, last->end)};
  }
  owed_.insert(owed_.erase(first, last), span);
  if (owed_.size() > max_owed_spans_) close_smallest_gap();
}

void Backlog::close_smallest_gap() {
  const auto gap_before = [this](std::size_t at) { return owed_[at].begin - owed_[at - 1].end; };
  std::size_t best = 1;
  for (std::size_t at = 2; at < owed_.size(); ++at) {
    if (gap_before(at) < gap_before(best)) best = at;
  }
  owed_[best - 1].end = owed_[best].end;
  owed_.erase(owed_.begin() + static_cast<std::ptrdiff_t>(best));
}

void Backlog::pay(std::uint64_t end) {
  Span& first = owed_.front();
  assert(end >= first.begin && end <= first.end);
  first.begin = end;
  if (first.empty()) owed_.erase(owed_.begin());
}

void Backlog::carry(Sequence sequence, Span span) {
  if (span.empty()) return;
  if (!can_carry_more()) settle({.sequence = in_flight_.front().sequence, .delivered = false});
  assert(span.end - span.begin <= UINT32_MAX);
  in_flight_.push_back({span.begin, static_cast<std::uint32_t>(span.end - span.begin),
                        static_cast<std::uint32_t>(sequence)});
}

void Backlog::settle(DeliveryReport report) {
  auto sent = in_flight_.begin();
  for (;
       sent != in_flight_.end() && static_cast<std::int32_t>(sent->sequence - report.sequence) <= 0;
       ++sent) {
    if (!report.delivered) owe({sent->begin, sent->begin + sent->size});
  }
  in_flight_.erase(in_flight_.begin(), sent);
}

std::uint64_t Backlog::lowest_unacknowledged(std::uint64_t otherwise) const {
  std::uint64_t lowest = owes() ? std::min(otherwise, first_owed().begin) : otherwise;
  for (const SentSpan& sent : in_flight_) lowest = std::min(lowest, sent.begin);
  return lowest;
}

}  // namespace volley::link

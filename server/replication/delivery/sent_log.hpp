// The items that a room has sent and to whom, kept until each client has acknowledged or lost them.
//
// A datagram carries a range of item numbers, so what is in flight to a client is a few spans, and
// an acknowledgement touches no bullet at all.
#pragma once

#include <utility>

#include "protocol/link/backlog.hpp"
#include "server/replication/delivery/send_list.hpp"

namespace volley::replication {

class SentLog {
 public:
  struct Entry {
    ItemNumber number = 0;
    SeatSet recipients;
    SeatSet lost_by;  // Clients that have lost it since the last `take_lost`.
    Subject subject;
  };

  void reserve(std::size_t entries) { entries_.reserve(entries); }
  [[nodiscard]] bool is_full() const { return entries_.size() == entries_.capacity(); }

  void add(ItemNumber number, const SeatSet& recipients, const Subject& subject) {
    entries_.push_back({.number = number, .recipients = recipients, .subject = subject});
  }

  void note_lost(link::Span numbers, Seat seat) {
    for (Entry& entry : entries_in(numbers)) entry.lost_by[seat] = entry.recipients[seat];
    lost_ = lost_.empty() ? numbers
                          : link::Span{std::min(lost_.begin, numbers.begin),
                                       std::max(lost_.end, numbers.end)};
  }

  /// Visits `(subject, seats)` once for each item that has been lost since the last call.
  template <class Visit>
  void take_lost(Visit visit) {
    for (Entry& entry : entries_in(std::exchange(lost_, {}))) {
      if (entry.lost_by.any()) visit(entry.subject, std::exchange(entry.lost_by, {}));
    }
  }

  /// Drops the entries below the number, but only once they are half of all, to make few moves.
  void settle_below(ItemNumber number) {
    const std::size_t settled = entries_in({0, number}).size();
    if (2 * settled >= entries_.size()) drop(settled);
  }

  /// Makes room by treating the older half as lost. It visits `(subject, recipients, number)`.
  template <class Visit>
  void give_up_oldest(Visit visit) {
    const std::size_t count = (entries_.size() + 1) / 2;
    for (const Entry& entry : std::span(entries_).first(count))
      visit(entry.subject, entry.recipients, entry.number);
    drop(count);
  }

 private:
  [[nodiscard]] std::span<Entry> entries_in(link::Span numbers) {
    return {std::ranges::lower_bound(entries_, numbers.begin, {}, &Entry::number),
            std::ranges::lower_bound(entries_, numbers.end, {}, &Entry::number)};
  }
  void drop(std::size_t count) {
    entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(count));
  }

  std::vector<Entry> entries_;
  link::Span lost_;  // A range around all the entries that have a `lost_by`.
};

}  // namespace volley::replication

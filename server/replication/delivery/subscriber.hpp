// One client's share of its room's replication.
#pragma once

#include "protocol/link/backlog.hpp"
#include "protocol/motion/limits.hpp"
#include "server/replication/delivery/budget.hpp"

namespace volley::replication {

struct Subscriber {
  static constexpr std::size_t max_lost_spans = 32;
  static constexpr std::size_t max_spans_in_flight =
      link::Acks::max_unsettled + link::Acks::max_burst;

  Subscriber(const content::NetworkSettings& network, Seat taken) : seat(taken), budget(network) {}

  Seat seat;
  Budget budget;
  /// Of the numbers in the room's journal.
  link::Backlog backlog{max_lost_spans, max_spans_in_flight};
  /// Where the round of what is not urgent has got to. See `Prioritizer`.
  std::uint32_t turn = 0;
  /// Records that had to wait, once for each snapshot that left them out.
  std::uint64_t deferred_records = 0;
};

}  // namespace volley::replication

// What replication keeps for one client.
#pragma once

#include "protocol/link/backlog.hpp"
#include "protocol/motion/limits.hpp"
#include "protocol/wire/records.hpp"
#include "server/replication/delivery/budget.hpp"

namespace volley::replication {

struct Subscriber {
  static constexpr std::size_t max_lost_spans = 32;
  static constexpr std::size_t max_spans_in_flight =
      link::Acks::max_unsettled + link::Acks::max_burst;

  Subscriber(const content::NetworkSettings& network, Seat taken)
      : seat(taken), focus(taken), budget(network) {}

  Seat seat;
  /// The seat of the player whose view it has: its own, or the one that a spectator follows.
  std::optional<Seat> focus;
  bool watches_hits = false;
  wire::Form form = wire::Form::plain;  // The best that the client can read.
  Budget budget;
  /// Which item numbers are in flight to the client, and which it has lost.
  link::Backlog backlog{max_lost_spans, max_spans_in_flight};
  /// Its place in the round robin over what is not urgent. See `Prioritizer`.
  std::uint32_t turn = 0;
  /// Records that had to wait, once for each snapshot that left them out.
  std::uint64_t deferred_records = 0;
};

}  // namespace volley::replication

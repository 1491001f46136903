// All that the outside decides for one tick. A game, a seed and a series of these make a match.
#pragma once

#include <vector>

#include "protocol/motion/intent.hpp"
#include "protocol/motion/limits.hpp"

namespace volley::sim {

/// Names a session in the telemetry, and is never reused. It has no effect on the simulation.
using SessionId = std::uint64_t;

struct Join {
  Seat seat = 0;
  SessionId session = 0;
};

struct SeatIntent {
  Seat seat = 0;
  Intent intent;
};

/// Applied in this order, so a seat can be left and taken in one tick.
struct TickInput {
  std::vector<Seat> leaves;
  std::vector<Join> joins;
  /// A player who has none here carries on as before.
  std::vector<SeatIntent> intents;

  void clear() {
    leaves.clear();
    joins.clear();
    intents.clear();
  }
};

}  // namespace volley::sim

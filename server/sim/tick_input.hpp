// All that the outside decides for one tick. A game, a seed and a series of these make a match.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "protocol/motion/intent.hpp"
#include "protocol/motion/limits.hpp"
#include "protocol/motion/serial.hpp"
#include "server/sim/seat_set.hpp"

namespace volley::sim {

/// Names a session in the telemetry, and is never reused. It has no effect on the simulation.
using SessionId = std::uint64_t;

struct Join {
  Seat seat = 0;
  SessionId session = 0;
  bool is_protected = false;
  bool is_bot = false;
  std::string name;
  std::string profile;  // From the backend, for the rules alone: a JSON object, or empty.
};

/// From a client to the game's rules.
struct SeatMessage {
  Seat seat = 0;
  std::string name;
  std::string value;  // JSON.
};

struct SeatIntent {
  Seat seat = 0;
  Intent intent;
};

/// A bullet that cannot hurt these players, because their clients' budgets have had no room for it.
struct Deferral {
  LifeId bullet;
  SeatSet seats;

  friend bool operator==(const Deferral&, const Deferral&) = default;
};

/// Applied in this order, so a seat can be left and taken in one tick.
struct TickInput {
  std::vector<Seat> leaves;
  std::vector<Join> joins;
  std::vector<Seat> reconnections;
  std::vector<SeatMessage> messages;
  /// A player who has no intent here keeps their last one.
  std::vector<SeatIntent> intents;
  /// All that apply in this tick, in the order of their bullets' ids.
  std::vector<Deferral> deferrals;
  /// Why the room is closing, in the last step of a match. No tick passes in that step.
  std::optional<std::string> closing;

  /// A message from such a seat is the leaver's, even if another player joins there in this tick.
  [[nodiscard]] bool is_leaving(Seat seat) const { return std::ranges::count(leaves, seat) > 0; }

  /// Keeps the deferrals, which apply until the next snapshot.
  void clear() {
    leaves.clear();
    joins.clear();
    reconnections.clear();
    messages.clear();
    intents.clear();
    closing.reset();
  }
};

}  // namespace volley::sim

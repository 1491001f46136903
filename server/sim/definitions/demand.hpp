// How many bullets weapons keep alive: an estimate for the designer, which the simulation never
// uses.
#pragma once

#include <span>

#include "server/sim/definitions/game.hpp"

namespace volley::sim {

/// How many are alive with the trigger held, no modifiers, and every bullet living its whole life.
struct Demand {
  double fired = 0;
  /// With the mean number of sub-bullets. Infinite if a bullet is among its own descendants.
  double total = 0;
};

[[nodiscard]] Demand demand_of(const Game& game, std::span<const WeaponIndex> weapons);

}  // namespace volley::sim

// One tick of the simulation.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// Afterwards `world.events` has what happened.
void step(World& world, const TickInput& input, Rules& rules);
/// The same for a game without rules of its own.
void step(World& world, const TickInput& input);

}  // namespace volley::sim

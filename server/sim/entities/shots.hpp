// Launches the shots that weapons have made due.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// Works through `world.scratch.shots`. The rules may change or cancel each shot.
void launch_shots(World& world, Rules& rules);

}  // namespace volley::sim

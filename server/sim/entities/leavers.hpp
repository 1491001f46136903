// Enemies and pickups that a game's rules have sent towards the edge of the arena.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// Those whose next move would take them out are released, or stay if their kind says so.
void settle_leavers(World& world);

}  // namespace volley::sim

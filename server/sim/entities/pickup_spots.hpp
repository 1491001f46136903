// The places where a map has pickups.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// Spawns a pickup on each spot whose wait has run out.
void refill_pickup_spots(World& world);

}  // namespace volley::sim

// Brings in the game's waves of enemies, one after another.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// Waves stand still while the room has no living player.
void run_waves(World& world);

}  // namespace volley::sim

// How an enemy chooses its quarry and its way.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// An enemy keeps to its decision until its next thought, a fifth of a second later. So clients
/// need few corrections, and only a part of a horde thinks in any one tick.
void think(World& world, Enemy& enemy, const EnemyKind& kind);

}  // namespace volley::sim

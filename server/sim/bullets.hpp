// A bullet's beginning and end, and the end of an abandoned pool.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

struct Shot {
  BulletKindIndex kind = 0;
  Vec origin;
  Angle angle;
};

/// The one way that a bullet comes to be: under `Cap::hard` from a weapon, under `Cap::soft` from
/// another bullet. It first moves in the next tick. Nothing if the pool refuses, which it counts.
std::optional<BulletRef> launch_bullet(World& world, PoolIndex owner, pool::Cap cap,
                                       const Shot& shot);

/// The one way that a bullet dies. False if it was dead already.
bool retire_bullet(World& world, BulletRef bullet);

/// Null once the bullet is dead.
[[nodiscard]] const BulletLife* find_bullet(const World& world, BulletRef bullet);

void retire_expired_bullets(World& world);
void end_drained_pools(World& world);

}  // namespace volley::sim

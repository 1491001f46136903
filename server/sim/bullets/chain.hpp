// Lightning on its way from target to target. It goes on after the bullet that began it has died.
#pragma once

#include "server/sim/bullets/bullet_pool.hpp"

namespace volley::sim {

struct Chain {
  Bullet bullet;  // Its position is where the next jump starts.
  EntityRef last_target;
  pool::Handle hit_set;
  Tick next_jump;
  std::int32_t delay_ticks = 0;
  std::int32_t jumps_left = 0;
  Fixed range;        // The most for one jump.
  Fixed range_left;   // The most for all the remaining jumps together.
  Ratio kept;         // The share of the damage that each jump keeps.
  Health damage = 0;  // Of the first hit.
  Ratio strength;     // The share of that damage which is left.
};

using ChainPool = pool::StructPool<Chain>;

}  // namespace volley::sim

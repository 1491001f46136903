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
  Fixed range;        // Of one jump.
  Fixed range_left;   // Of all the rest together.
  Ratio kept;         // Of the damage, at each jump.
  Health damage = 0;  // Of the first hit.
  Ratio strength;     // What is left of that.
};

using ChainPool = pool::StructPool<Chain>;

}  // namespace volley::sim

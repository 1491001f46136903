// The seam for a game's own rules. They run only between passes, so they may change the world.
#pragma once

#include "server/sim/bullet_pool.hpp"

namespace volley::sim {

struct World;

struct Hit {
  BulletRef bullet;
  Seat target = 0;
  std::optional<Seat> shooter;
  Health damage = 0;
};

class Rules {
 public:
  virtual ~Rules() = default;

  /// The damage that the hit does. Nothing cancels it, and the bullet flies on.
  virtual std::optional<Health> on_hit(World& /*world*/, const Hit& hit) { return hit.damage; }

  /// After everything else in the tick; `world.events` has what happened.
  virtual void on_tick(World& /*world*/) {}
};

}  // namespace volley::sim

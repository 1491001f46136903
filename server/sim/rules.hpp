// The seam for a game's own rules. They run only between passes, so they may change the world.
#pragma once

#include "server/sim/bullet_pool.hpp"

namespace volley::sim {

struct World;

struct Hit {
  /// It may be dead by now, as for a chain's later jumps. Its handle is null for an enemy's touch.
  BulletRef bullet;
  EntityRef target;
  std::optional<Seat> shooter;
  Health damage = 0;
};

class Rules {
 public:
  virtual ~Rules() = default;

  /// The damage that the hit does. Nothing cancels it, and the bullet flies on.
  virtual std::optional<Health> on_hit(World& /*world*/, const Hit& hit) { return hit.damage; }

  /// After all the play of the tick; `world.events` has what happened.
  virtual void on_tick(World& /*world*/) {}
};

}  // namespace volley::sim

// The seam for a game's own rules, such as its Lua.
//
// A `World` does not know its rules. Only `step` has them, and it hands them only to the functions
// that work through a list between two passes. So the rules never run inside a loop over a pool or
// a grid, and may change the world in any way. Damage that they deal calls them again, for the
// kill.
#pragma once

#include "server/sim/bullets/bullet_pool.hpp"

namespace volley::sim {

struct World;
struct TickInput;

/// A hit that is about to be dealt.
struct Hit {
  /// The bullet may be dead by now, as for a chain's later jumps. Its handle is null for a touch.
  BulletRef bullet;
  std::optional<BulletKindIndex> kind;
  EntityRef target;
  std::optional<Seat> shooter;
  Health damage = 0;
};

/// As it stands, it changes nothing: the rules of a game without scripts.
class Rules {
 public:
  virtual ~Rules() = default;

  // Before and after the tick's joins and leaves are applied. These two run in a pause too.
  virtual void before_input(World& /*world*/, const TickInput& /*input*/) {}
  virtual void after_input(World& /*world*/, const TickInput& /*input*/) {}

  /// Returns the damage to apply, or nullopt to cancel the hit and let the bullet fly on.
  virtual std::optional<Health> on_hit(World& /*world*/, const Hit& hit) { return hit.damage; }
  /// The victim still exists, with no health.
  virtual void on_kill(World& /*world*/, const EntityRef& /*victim*/,
                       std::optional<Seat> /*killer*/) {}
  /// Returns false to leave the pickup where it is.
  virtual bool on_pickup(World& /*world*/, Seat /*taker*/, const EntityRef& /*pickup*/) {
    return true;
  }
  /// Runs after all the play of the tick. `world.events` has what happened.
  virtual void on_tick(World& /*world*/) {}
};

}  // namespace volley::sim

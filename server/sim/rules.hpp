// The seam for a game's own rules, such as its Lua.
//
// A `World` does not know its rules. Only `step` has them, and it hands them only to the functions
// that work through a list between two passes. So the rules never run inside a loop over a pool or
// a grid, and may change the world in any way. Damage that they deal calls them again, for the
// kill.
#pragma once

#include "server/sim/bullets/bullet_pool.hpp"
#include "server/sim/bullets/muzzle.hpp"

namespace volley::sim {

struct World;
struct SensorVisit;
struct TickInput;

/// Where damage comes from.
struct Attack {
  /// The bullet may be dead by now, as for a chain's later jumps. Without one, only the pool is
  /// set, which decides who gets the credit.
  BulletRef bullet;
  std::optional<BulletKindIndex> kind;
  EntityRef attacker;  // It may be gone, or be none.
};

/// A hit that is about to be dealt.
struct Hit {
  Attack attack;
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
  virtual void on_kill(World& /*world*/, const Hit& /*hit*/) {}
  /// One of a player's buttons has gone down or up.
  virtual void on_button(World& /*world*/, Seat /*seat*/, int /*button*/, bool /*is_down*/) {}
  /// A weapon is about to fire. The rules may change the shot, or return false to cancel it.
  virtual bool on_shot(World& /*world*/, Pattern& /*pattern*/, Muzzle& /*muzzle*/) { return true; }
  /// A target has entered a sensor's area or left it. One that has left may be gone.
  virtual void on_visit(World& /*world*/, const SensorVisit& /*visit*/, bool /*has_entered*/) {}
  /// Returns false to leave the pickup where it is.
  virtual bool on_pickup(World& /*world*/, Seat /*taker*/, const EntityRef& /*pickup*/) {
    return true;
  }
  /// Runs after all the play of the tick. `world.events` has what happened.
  virtual void on_tick(World& /*world*/) {}
};

}  // namespace volley::sim

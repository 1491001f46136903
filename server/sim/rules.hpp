// The seam for a game's own rules. They run only between passes, so they may change the world.
#pragma once

#include <variant>

#include "server/sim/bullets/bullet_pool.hpp"

namespace volley::sim {

struct World;
struct TickInput;

using ThingRef = std::variant<BulletRef, EntityRef>;

struct Hit {
  /// It may be dead by now, as for a chain's later jumps. Its handle is null for an enemy's touch.
  BulletRef bullet;
  std::optional<BulletKindIndex> kind;
  EntityRef target;
  std::optional<Seat> shooter;
  Health damage = 0;
};

class Rules {
 public:
  virtual ~Rules() = default;

  // Around the joins and leaves. These two run in a pause too.
  virtual void before_input(World& /*world*/, const TickInput& /*input*/) {}
  virtual void after_input(World& /*world*/, const TickInput& /*input*/) {}
  /// The damage that the hit does. Nothing cancels it, and the bullet flies on.
  virtual std::optional<Health> on_hit(World& /*world*/, const Hit& hit) { return hit.damage; }

  /// An enemy is still there, with no health.
  virtual void on_kill(World& /*world*/, const EntityRef& /*victim*/,
                       std::optional<Seat> /*killer*/) {}
  /// False leaves the pickup where it is.
  virtual bool on_pickup(World& /*world*/, Seat /*taker*/, const EntityRef& /*pickup*/) {
    return true;
  }
  /// After all the play of the tick; `world.events` has what happened.
  virtual void on_tick(World& /*world*/) {}

  // These two come in the middle of passes, and must change nothing.
  /// For a kind that has a script.
  virtual void note_begun(const ThingRef& /*thing*/) {}
  /// For any bullet, enemy or pickup, just before it is released.
  virtual void note_ending(const ThingRef& /*thing*/, Vec /*position*/) {}
};

}  // namespace volley::sim

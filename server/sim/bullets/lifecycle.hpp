// A bullet's beginning and its end.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"
#include "server/sim/world.hpp"

namespace volley::sim {

struct Shot {
  BulletKindIndex kind = 0;
  Vec origin;
  Angle angle;
  Source source;
  /// As in `Launch`.
  std::uint8_t reach = Intent::full_reach;
  std::uint8_t pellet = 0;
  Fan fan;
};

/// The one way that a bullet comes to be: under `Cap::hard` from a weapon, and else under
/// `Cap::soft`. It first moves in the next tick. Nothing if the pool refuses, which it counts.
std::optional<BulletRef> launch_bullet(World& world, PoolIndex owner, pool::Cap cap,
                                       const Shot& shot);

/// The one way that a bullet dies: its death behaviours run, its hit set goes back to its pool, and
/// its slot is parked. False if it was dead already.
bool retire_bullet(World& world, BulletRef bullet, Death death = {});

/// Nothing once the bullet is dead.
[[nodiscard]] inline std::optional<BulletRow> find_row(const World& world, BulletRef bullet) {
  const auto& pool = world.pools[bullet.pool];
  const auto row = pool ? pool->bullets.find(bullet.handle, bullet.last_seen) : std::nullopt;
  return row ? std::optional(pool->bullets.cursor(*row)) : std::nullopt;
}

/// Null once the bullet is dead.
[[nodiscard]] inline const BulletLife* find_bullet(const World& world, BulletRef bullet) {
  const auto row = find_row(world, bullet);
  return row ? &row->at<column::Life>() : nullptr;
}

/// Null for a plain bullet too.
[[nodiscard]] inline BehaviourState* find_behaviour_state(World& world, BulletRef bullet) {
  const auto row = find_row(world, bullet);
  return row ? row->at<column::Life>().state : nullptr;
}

/// Whether the bullet cannot touch that target now: it has hit it, or its parent broke on it.
[[nodiscard]] inline bool spares(const World& world, const Source& source,
                                 const BehaviourState* state, EntityId target) {
  return target == source.spared ||
         (state != nullptr && remembers(world.hit_sets, state->hit_set, target, world.tick));
}

/// A sword that reaches into a wall is given as being at the wall, so that its rules stay on this
/// side.
[[nodiscard]] Bullet copy_of(World& world, BulletRef bullet, BulletRow row);

}  // namespace volley::sim

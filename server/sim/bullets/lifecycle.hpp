// How a bullet's life begins and ends, and how to look one up meanwhile.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"
#include "server/sim/world.hpp"

namespace volley::sim {

struct Shot {
  BulletKindIndex kind = 0;
  Vec origin;
  Angle angle;
  Source source;
  // These four are as in `Launch`.
  std::uint8_t reach = Intent::full_reach;
  std::uint8_t pellet = 0;
  Fan fan;
  LaunchSpeed speed;
};

/// Makes a bullet, which first moves in the next tick. A weapon's shot comes under `Cap::hard`, and
/// any other under `Cap::soft`. Returns nullopt if the pool refuses, which it counts.
std::optional<BulletRef> launch_bullet(World& world, PoolIndex owner, pool::Cap cap,
                                       const Shot& shot);

/// Runs the bullet's death behaviours, which may hurt, and then retires it.
void end_bullet(World& world, Rules& rules, BulletRef bullet, Death death);
/// Parks the bullet's slot and its hit set, and runs no behaviour. Returns false if it was dead.
bool retire_bullet(World& world, BulletRef bullet);

/// Returns nullopt once the bullet is dead.
[[nodiscard]] inline std::optional<BulletRow> find_row(const World& world, BulletRef bullet) {
  const auto& pool = world.pools[bullet.pool];
  const auto row = pool ? pool->bullets.find(bullet.handle, bullet.last_seen) : std::nullopt;
  return row ? std::optional(pool->bullets.cursor(*row)) : std::nullopt;
}

/// Returns null once the bullet is dead.
[[nodiscard]] inline const BulletLife* find_bullet(const World& world, BulletRef bullet) {
  const auto row = find_row(world, bullet);
  return row ? &row->at<column::Life>() : nullptr;
}

/// Returns null if the bullet is dead or plain.
[[nodiscard]] inline BehaviourState* find_behaviour_state(World& world, BulletRef bullet) {
  const auto row = find_row(world, bullet);
  return row ? row->at<column::Life>().state : nullptr;
}

/// Gives a plain bullet a state first.
BehaviourState& open_behaviour_state(World& world, BulletRef bullet, BulletRow row);

/// Whether the bullet passes through that target now: it has hit it, or its parent broke on it.
[[nodiscard]] inline bool spares(const World& world, const Source& source,
                                 const BehaviourState* state, EntityId target) {
  return target == source.spared ||
         (state != nullptr && remembers(world.hit_sets, state->hit_set, target, world.tick));
}

/// The copy of a sword that reaches into a wall is at the wall, so that its blasts and sub-bullets
/// start on its owner's side.
[[nodiscard]] Bullet copy_of(World& world, BulletRef bullet, BulletRow row);

}  // namespace volley::sim

#include "server/sim/state_hash.hpp"

#include "server/sim/hasher.hpp"

namespace volley::sim {
namespace {

// `Hasher` takes most structs whole. The others are taken apart here with structured bindings,
// which stop compiling when a member is added.

template <class... Columns>
void hash_pool(Hasher& hasher, const pool::Pool<Columns...>& pool) {
  hasher.add(pool.size(), pool.caps().hard_cap(), pool.caps().soft_cap());
  for (pool::Row row = 0; row < pool.size(); ++row) hasher.add(pool.template at<Columns>(row)...);
}

void hash_pool(Hasher& hasher, const OwnerPool& pool) {
  // A session's id affects nothing, and the launch orders only index the bullets.
  const auto& [session, seat, allegiance, abandoned, chains, bullets, launch_orders] = pool;
  hasher.add(seat, allegiance, abandoned, chains);
  hash_pool(hasher, bullets);
}

}  // namespace

std::uint64_t quick_hash(const World& world) {
  Hasher hasher;
  hasher.add(world.tick, world.next_life, world.last_entity, world.random, world.seats,
             world.bullet_group.active, world.other_group.active);
  for (const auto& pool : world.classes()) hasher.add(*pool);
  return hasher.result();
}

std::uint64_t state_hash(const World& world) {
  // The first and the last of these lines are not simulated state, `ended_pools` is telemetry, and
  // `obstacles` only indexes the blockers.
  // clang-format off
  const auto& [game, observer, move_block, first_phase_ids, has_behaviour_state, firing_buttons, lists_damage,
               is_paused, tick, age_ticks, next_life, last_entity, random, seats, waves, spot_waits,
               bullet_group, pools, ended_pools, other_group, entities, kind_pools, hit_sets, chains, plans,
               has_placed_entities, obstacles, navigation, visits,
               deferrals, events, holds_events, iterations, targets, scratch] = world;
  // clang-format on
  Hasher hasher;
  hasher.add(is_paused, tick, age_ticks, next_life, last_entity, random, seats, waves, spot_waits,
             bullet_group, other_group, has_placed_entities, navigation, visits);
  for (const auto& pool : pools) {
    if (pool) hash_pool(hasher, *pool);
  }
  for (const auto& pool : entities) hasher.add(*pool);
  for (const auto& pool : kind_pools) {
    if (pool) hash_pool(hasher, *pool);
  }
  hash_pool(hasher, hit_sets);
  hash_pool(hasher, chains);
  if (plans.size() > 0) hash_pool(hasher, plans);
  return hasher.result();
}

}  // namespace volley::sim

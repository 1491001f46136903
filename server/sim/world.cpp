#include "server/sim/world.hpp"

#include <bit>
#include <functional>

#include "server/sim/entities/part.hpp"

namespace volley::sim {
namespace {

void reserve_for_bullets(World& world) {
  const std::size_t bullets = std::bit_ceil(bullet_capacity(world));
  world.events.launches.reserve(bullets);
  world.events.deaths.reserve(bullets);
  world.scratch.contacts.reserve(bullets);
  world.scratch.deferred_actions.reserve(bullets);
  if (!world.has_behaviour_state) return;
  world.events.course_changes.reserve(bullets);
  world.events.steered.reserve(bullets);
  world.events.flashes.reserve(bullets);
  world.scratch.attached.reserve(bullets);
  world.scratch.area_targets.reserve(target_capacity(world.game));
  world.scratch.chains.reserve(world.game.chain_pool.hard_cap);
}

void open_entity_pool(World& world, const EntityKind& kind) {
  const auto index = static_cast<KindIndex>(world.entities.size());
  EntityPool& pool = *world.entities.emplace_back(
      std::make_unique<EntityPool>(index, kind, world.other_group, world.iterations));
  for (const auto& part : kind.parts) part->add_columns(pool);
  world.targets.add_columns(pool);
}

}  // namespace

World::World(const Game& definitions, std::uint64_t seed)
    : game(definitions),
      has_behaviour_state(!std::ranges::all_of(game.bullets, &BulletKind::is_plain)),
      random{seed},
      seats(game.max_players),
      waves{.wait_ticks = game.waves.empty() ? 0 : game.waves[0].delay_ticks},
      spot_waits(game.pickup_spots.size(), 1),
      bullet_group{.max_active = game.max_bullets},
      hit_sets(game.hit_set_pool, other_group),
      chains(game.chain_pool, other_group),
      targets(game, entities, iterations) {
  for (const BulletKind& kind : game.bullets) {
    first_phase_ids.push_back(static_cast<std::uint16_t>(scratch.group_ends.size()));
    scratch.group_ends.resize(scratch.group_ends.size() + kind.phases.size());
    kind_pools.push_back(kind.kind_pool ? std::make_unique<KindPool>(*kind.kind_pool, other_group)
                                        : nullptr);
  }
  for (const EntityKind& kind : game.entities) open_entity_pool(*this, kind);
  if (game.has_enemy_bullets())
    open_pool(*this, {.seat = no_seat}, Allegiance::of_enemies(), game.enemy_bullet_pool);
  events.kills.reserve(game.max_players);
  events.teleports.reserve(game.max_players);
  events.removals.reserve(entity_capacity(game));
  scratch.entity_actions.reserve(entity_capacity(game));
}

pool::Stats player_bullet_stats(const World& world) {
  pool::Stats total = world.ended_pools;
  for (const auto& pool : world.pools) {
    if (pool && pool->seat != no_seat) total += pool->bullets.stats();
  }
  return total;
}

std::size_t bullet_capacity(const World& world) {
  const Game& game = world.game;
  std::size_t bullets = 0;
  for (const auto& pool : world.pools) {
    const bool is_enemies = pool && pool->seat == no_seat;
    bullets += (is_enemies ? game.enemy_bullet_pool : game.session_pool).soft_cap;
  }
  return std::min<std::size_t>(bullets, game.max_bullets);
}

std::size_t bullet_capacity(const Game& game, PoolIndex pool) {
  const bool is_enemies = pool == World::enemy_pool && game.has_enemy_bullets();
  return std::min((is_enemies ? game.enemy_bullet_pool : game.session_pool).soft_cap,
                  game.max_bullets);
}

std::size_t entity_capacity(const Game& game) {
  std::size_t entities = game.max_players;
  for (const EntityKind& kind : game.non_player_kinds()) entities += kind.pool.hard_cap;
  return entities;
}

PoolIndex open_pool(World& world, const Join& join, Allegiance allegiance,
                    const pool::Limits& limits) {
  const auto index = static_cast<PoolIndex>(std::ranges::find_if(world.pools, std::logical_not()) -
                                            world.pools.begin());
  if (index == world.pools.size()) world.pools.emplace_back();
  world.pools[index] = std::make_unique<OwnerPool>(join, allegiance, limits, world.bullet_group,
                                                   world.has_behaviour_state);
  for (const Weapon& weapon : world.game.weapons) {
    LaunchOrder& order = world.pools[index]->launch_orders.emplace_back();
    if (weapon.retires_oldest) order.reserve_for(std::min(limits.soft_cap, world.game.max_bullets));
  }
  reserve_for_bullets(world);
  return index;
}

void end_drained_pools(World& world) {
  for (auto& pool : world.pools) {
    if (!pool || !pool->abandoned || pool->bullets.size() > 0 || pool->chains > 0) continue;
    world.ended_pools += pool->bullets.stats().ended();
    pool.reset();
  }
}

}  // namespace volley::sim

#include "server/sim/world.hpp"

#include <bit>
#include <functional>

#include "server/sim/entities/part.hpp"
#include "server/sim/entities/placements.hpp"
#include "server/sim/entities/sensors.hpp"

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
  world.events.plan_changes.reserve(bullets);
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
  if (is_placed_by_map(world.game, index)) pool.add_column<Placed>();
  world.targets.add_columns(pool);
  if (kind.blocks.any()) world.obstacles.reserve(kind.pool.prewarm, kind.half);
}

void open_pools_of_sides(World& world) {
  const Game& game = world.game;
  const auto open = [&](Allegiance allegiance, const pool::Limits& its_limits) {
    const Seat seat = allegiance.unowned_seat();
    if (std::ranges::none_of(world.pools, [&](const auto& pool) { return pool->seat == seat; }))
      open_pool(world, {.seat = seat}, Allegiance::of_unowned(seat), its_limits);
  };
  if (game.has_enemy_bullets()) open(Allegiance::of_enemies(), game.enemy_bullet_pool);
  pool::Limits limits = game.enemy_bullet_pool;
  const auto is_armed = [](const EntityKind& kind) {
    return kind.preset == Preset::entity && !kind.weapons.empty();
  };
  // Crates and doors need the pools only in case a script has them fire.
  if (!game.has_set_enemy_prewarm && std::ranges::none_of(game.entities, is_armed))
    limits.prewarm = 0;
  for (const EntityKind& kind : game.non_player_kinds()) {
    if (kind.preset != Preset::entity) continue;
    open(Allegiance::neutral(), limits);
    open(kind.allegiance, limits);
    // A script or the map may put it on any team.
    const bool may_change = game.has_scripts || !game.placements.empty();
    for (std::size_t team = 0; may_change && team < game.teams.size(); ++team)
      open(Allegiance::of_team(static_cast<Team>(team)), limits);
  }
}

// Where a phase is aimed, any bullet may need a plan, so this pool is as warm as theirs.
pool::Limits limits_of_plans(const Game& game) {
  const auto over_all_pools = [&](std::uint32_t pool::Limits::* limit) {
    const std::uint64_t sum =
        game.enemy_bullet_pool.*limit + std::uint64_t{game.session_pool.*limit} * game.max_players;
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(sum, game.max_bullets));
  };
  const bool has_aims = std::ranges::any_of(game.bullets, [](const BulletKind& kind) {
    return std::ranges::any_of(kind.ballistics.phases, &Motion::is_aimed);
  });
  return {.hard_cap = 0,
          .soft_cap = 0,
          .recycle_bin = over_all_pools(&pool::Limits::recycle_bin),
          .prewarm = has_aims ? over_all_pools(&pool::Limits::prewarm) : 0};
}

// How many weapons can be held at once, unless the rules give more to what is no player.
std::size_t weapon_capacity(const Game& game) {
  std::size_t weapons = game.max_players * max_weapons_held;
  for (const EntityKind& kind : game.non_player_kinds())
    weapons += kind.pool.hard_cap * kind.weapons.size();
  return weapons;
}

}  // namespace

World::World(const Game& definitions, std::uint64_t seed)
    : game(definitions),
      has_behaviour_state(!std::ranges::all_of(game.bullets, &BulletKind::is_plain)),
      firing_buttons(volley::firing_buttons(game.weapons)),
      random{seed},
      seats(game.max_players),
      waves{.wait_ticks = game.waves.empty() ? 0 : game.waves[0].delay_ticks},
      spot_waits(game.pickup_spots.size(), 1),
      bullet_group{.max_active = game.max_bullets},
      hit_sets(game.hit_set_pool, other_group),
      chains(game.chain_pool, other_group),
      plans(limits_of_plans(game), other_group),
      obstacles(game.arena),
      navigation(game),
      targets(game, entities, iterations) {
  for (const BulletKind& kind : game.bullets) {
    first_phase_ids.push_back(static_cast<std::uint16_t>(scratch.group_ends.size()));
    scratch.group_ends.resize(scratch.group_ends.size() + kind.phases.size());
    kind_pools.push_back(kind.kind_pool ? std::make_unique<KindPool>(*kind.kind_pool, other_group)
                                        : nullptr);
  }
  for (const EntityKind& kind : game.entities) open_entity_pool(*this, kind);
  open_pools_of_sides(*this);
  events.hits.reserve(HitReport::max_in_a_tick);
  events.kills.reserve(game.max_players);
  events.teleports.reserve(game.max_players);
  events.removals.reserve(entity_capacity(game));
  scratch.entity_actions.reserve(entity_capacity(game));
  std::size_t most_visits = 0;
  for (const EntityKind& kind : game.entities)
    most_visits += kind.is_sensor ? kind.pool.hard_cap * target_capacity(game) : 0;
  visits.reserve(std::min(most_visits, max_sensor_visits));
  scratch.visits.reserve(visits.capacity());
  scratch.shots.reserve(weapon_capacity(game));
}

pool::Stats player_bullet_stats(const World& world) {
  pool::Stats total = world.ended_pools;
  for (const auto& pool : world.pools) {
    if (pool && is_players(pool->seat)) total += pool->bullets.stats();
  }
  return total;
}

std::size_t bullet_capacity(const World& world, PoolIndex pool) {
  const Game& game = world.game;
  const bool is_sides = world.pools[pool] && !is_players(world.pools[pool]->seat);
  return std::min((is_sides ? game.enemy_bullet_pool : game.session_pool).soft_cap,
                  game.max_bullets);
}

std::size_t bullet_capacity(const World& world) {
  std::size_t bullets = 0;
  for (PoolIndex pool = 0; pool < world.pools.size(); ++pool)
    bullets += bullet_capacity(world, pool);
  return std::min<std::size_t>(bullets, world.game.max_bullets);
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

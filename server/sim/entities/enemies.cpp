#include "server/sim/entities/enemies.hpp"

#include <cstdlib>
#include <utility>

#include "server/sim/collision/hits.hpp"
#include "server/sim/entities/effects.hpp"
#include "server/sim/entities/tactics.hpp"
#include "server/sim/entities/weapons.hpp"

namespace volley::sim {
namespace {

// In 256ths of a turn.
constexpr int facing_tolerance = 8;

// `visit` must release no enemy.
template <class Visit>
void for_each_enemy(World& world, Visit visit) {
  for (std::size_t kind = 0; kind < world.enemies.size(); ++kind) {
    EnemyPool& pool = *world.enemies[kind];
    for (pool::Row row = 0; row < pool.size(); ++row) {
      visit(EntityRef{pool.handle_at(row), static_cast<std::uint16_t>(kind)}, pool[row],
            world.game.enemies[kind]);
    }
  }
}

void fire(World& world, const EntityRef& ref, Enemy& enemy) {
  const Actor* quarry = enemy.sees_quarry ? world.actor(enemy.quarry) : nullptr;
  const Vec point = quarry != nullptr ? quarry->body.position : Vec{};
  const Vec offset = point - enemy.body.position;
  if (quarry != nullptr) enemy.aim = direction_of(offset);
  const Muzzle muzzle{.pool = World::enemy_pool,
                      .source = {.owner = ref},
                      .origin = enemy.body.position,
                      .aim = enemy.aim,
                      .point = point};
  for (Arm& arm : enemy.arms) {
    const Fixed range = world.game.weapons[arm.weapon].pattern.range;
    work_weapon(world, enemy, arm, quarry != nullptr && is_within(offset, range), muzzle);
  }
}

// From the players' side, since there are few of them.
void touch_players(World& world) {
  for (const Target& player : world.targets.players()) {
    world.targets.for_each_enemy_touching(player.position, player.radius, [&](const Target& other) {
      const EnemyKind& kind = world.game.enemies[other.actor.kind];
      Enemy* enemy = world.enemies[other.actor.kind]->get(other.actor.handle);
      if (kind.touch_damage == 0 || enemy == nullptr || enemy->touch_wait_ticks > 0 ||
          !player.can_be_hit()) {
        return;
      }
      enemy->touch_wait_ticks = kind.touch_ticks;
      hurt(world, {World::enemy_pool}, std::nullopt, player,
           enemy->stats.damage.of_damage(kind.touch_damage));
    });
  }
}

bool is_misbelieved(const World& world, const Enemy& enemy, const EntityState& told) {
  const std::int32_t age = world.tick - told.tick;
  const bool moves = told.speed > Fixed{};
  const Vec believed = drifted(told.origin, enemy.told_velocity, age, world.game.arena);
  const auto turned = static_cast<std::int8_t>(facing_of(enemy.aim) - told.facing);
  return enemy.health != told.health || (moves && age >= EntityState::max_age_ticks) ||
         !is_within(believed - enemy.body.position, world.game.tolerance) ||
         std::abs(turned) > facing_tolerance;
}

}  // namespace

std::optional<EntityRef> spawn_enemy(World& world, std::size_t kind, Vec position) {
  const EnemyKind& definition = world.game.enemies[kind];
  Enemy enemy;
  enemy.id = world.new_entity_id();
  enemy.health = definition.health;
  enemy.body.position = world.game.arena.snap(position);
  for (const WeaponIndex weapon : definition.weapons) enemy.arms.push_back({.weapon = weapon});
  enemy.next_decision = world.tick;

  const pool::Taken taken = world.enemies[kind]->take(pool::Cap::hard, enemy);
  if (taken.refusal) return std::nullopt;
  const EntityRef ref{taken.handle, static_cast<std::uint16_t>(kind)};
  if (world.game.has_scripts) world.targets.note_unindexed(ref);
  if (world.rules != nullptr && !definition.script.file.empty()) world.rules->note_begun(ref);
  return ref;
}

void release_enemy(World& world, const EntityRef& ref) {
  const Actor* enemy = world.actor(ref);
  if (enemy == nullptr) return;
  if (enemy->alive()) world.targets.mark_dead(ref);
  if (world.rules != nullptr) world.rules->note_ending(ref, enemy->body.position);
  world.events.removals.push_back({enemy->id, ref});
  world.enemies[ref.kind]->release(ref.handle);
}

void move_enemies(World& world) {
  for_each_enemy(world, [&](const EntityRef& ref, Enemy& enemy, const EnemyKind& kind) {
    expire_effects(world, ref, enemy);
    enemy.touch_wait_ticks = std::max(enemy.touch_wait_ticks - 1, 0);
    const Vec own =
        enemy.stats.speed == Ratio{}
            ? enemy.stride
            : limited(scaled(enemy.stride, enemy.stats.speed.raw, Ratio::one), max_speed);
    enemy.last_remainder = enemy.body.remainder;
    enemy.body = walk(enemy.body, own + std::exchange(enemy.impulse, {}), kind.build.radius,
                      world.game.arena);
    world.targets.add({.position = enemy.body.position,
                       .step = enemy.body.step,
                       .radius = kind.build.radius,
                       .id = enemy.id,
                       .actor = ref,
                       .allegiance = Allegiance::of_enemies()});
  });
}

void run_enemies(World& world) {
  if (world.enemies.empty()) return;
  touch_players(world);
  for_each_enemy(world, [&](const EntityRef& ref, Enemy& enemy, const EnemyKind& kind) {
    if (world.tick >= enemy.next_decision) think(world, enemy, kind);
    if (enemy.arms.size() > 0) fire(world, ref, enemy);
  });
}

void note_changed_enemies(World& world) {
  for_each_enemy(world, [&](const EntityRef& ref, Enemy& enemy, const EnemyKind& /*kind*/) {
    if (enemy.told && !is_misbelieved(world, enemy, *enemy.told)) return;
    // The move before snapping, which is the steadier guide to the next ones.
    const Vec move = enemy.body.step + enemy.body.remainder - enemy.last_remainder;
    const EntityState state{.id = enemy.id,
                            .tick = world.tick,
                            .origin = enemy.body.position,
                            .speed = drift_speed(length_of(move)),
                            .heading = EntityState::nearest_heading(direction_of(move)),
                            .health = enemy.health,
                            .kind = static_cast<EntityKindIndex>(ref.kind),
                            .facing = facing_of(enemy.aim)};
    enemy.told = state;
    enemy.told_velocity = state.velocity();
    world.events.changes.push_back(ref);
  });
}

}  // namespace volley::sim

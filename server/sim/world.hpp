// The whole state of one room's simulation. `step` is the only thing that advances it.
#pragma once

#include "server/sim/bullets/chain.hpp"
#include "server/sim/bullets/hit_sets.hpp"
#include "server/sim/bullets/move_block.hpp"
#include "server/sim/events.hpp"
#include "server/sim/life_observer.hpp"
#include "server/sim/navigation/navigation.hpp"
#include "server/sim/random.hpp"
#include "server/sim/rules.hpp"
#include "server/sim/scratch.hpp"

namespace volley::sim {

struct WaveProgress {
  std::size_t wave = 0;
  std::uint32_t begun = 0;  // How many waves have begun, repeats included.
  std::int32_t wait_ticks = 0;
  int spawned = 0;
};

/// A new member must be named in `state_hash`, or that does not compile.
struct World {
  /// The pool of the enemies' bullets, if the game `has_enemy_bullets`. Those of the other sides
  /// that need one follow it, before any player's.
  static constexpr PoolIndex enemy_pool = 0;

  /// The game must outlive the world.
  World(const Game& definitions, std::uint64_t seed);
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  /// Null if the seat is empty.
  [[nodiscard]] Player* player(Seat seat) {
    auto& occupant = seats[seat];
    return occupant ? &*occupant : nullptr;
  }
  [[nodiscard]] const Player* player(Seat seat) const {
    const auto& occupant = seats[seat];
    return occupant ? &*occupant : nullptr;
  }

  /// Null once the entity has been released.
  [[nodiscard]] Entity find(const EntityRef& ref) const {
    return entities[ref.kind]->find(ref.handle);
  }
  /// Null for a dead player too, whose entity is released only as they respawn.
  [[nodiscard]] Entity find_in_play(const EntityRef& ref) const {
    const Entity entity = find(ref);
    return entity && (!ref.seat || entity.alive()) ? entity : Entity();
  }
  /// Never null.
  [[nodiscard]] Entity entity_of(const Player& seated) const {
    return entities[seated.entity.kind]->at(seated.entity.handle);
  }
  [[nodiscard]] std::span<const std::unique_ptr<EntityPool>> non_players() const {
    return std::span(entities).first(game.first_class());
  }
  [[nodiscard]] std::span<const std::unique_ptr<EntityPool>> classes() const {
    return std::span(entities).last(game.class_count);
  }
  /// A player's may differ from their kind's.
  [[nodiscard]] Build build_of(Entity entity) const {
    const EntityKind& kind = entity.kind();
    return kind.is_player ? player(entity.seat().value_or(0))->build
                          : Build{kind.radius, kind.full_health};
  }

  [[nodiscard]] Shape shape_of(Entity entity) const {
    return entity.kind().is_player ? Shape{build_of(entity).radius} : entity.kind().shape();
  }

  /// Never 0, which is the id of no entity.
  [[nodiscard]] EntityId new_entity_id() {
    if (++last_entity.value == 0) ++last_entity.value;
    return last_entity;
  }

  [[nodiscard]] Trajectory trajectory(BulletKindIndex kind) const {
    return {game.bullets[kind].ballistics, game.arena};
  }
  [[nodiscard]] const Phase& phase_of(const Bullet& bullet) const {
    return game.bullets[bullet.kind].phases[bullet.phase];
  }
  [[nodiscard]] const Motion& motion_of(const Bullet& bullet) const {
    return game.bullets[bullet.kind].ballistics.phases[bullet.phase];
  }
  /// Before its shooter's modifiers.
  [[nodiscard]] Health damage_of(const Bullet& bullet) const {
    return bullet.extras.damage.value_or(phase_of(bullet).damage);
  }
  [[nodiscard]] Allegiance allegiance_of(const Bullet& bullet) const {
    return pools[bullet.ref.pool]->allegiance;
  }

  // How it is set up.
  const Game& game;
  LifeObserver* observer = nullptr;
  MoveBlock move_block = fastest_move();
  std::vector<std::uint16_t> first_phase_ids;  // By kind of bullet.
  bool has_behaviour_state;                    // Whether any kind of bullet is not plain.
  Buttons firing_buttons;
  bool lists_damage = false;

  // The simulated state.
  /// While it is set, a step takes its input, but nothing moves and no tick passes.
  bool is_paused = false;
  Tick tick;
  std::int64_t age_ticks = 0;  // Of this level. `tick` goes on from the level before.
  LifeId next_life;
  EntityId last_entity;
  Random random;
  std::vector<std::optional<Player>> seats;
  WaveProgress waves;
  /// For each pickup spot, the ticks until it refills, or 0 while it is full.
  std::vector<std::int32_t> spot_waits;

  pool::Group bullet_group;
  std::vector<std::unique_ptr<OwnerPool>> pools;  // Null where a pool has ended.
  pool::Stats ended_pools;
  pool::Group other_group;
  EntityPools entities;
  std::vector<std::unique_ptr<KindPool>> kind_pools;  // By kind of bullet. Null where it has none.
  HitSetPool hit_sets;
  ChainPool chains;
  pool::StructPool<Plan> plans;      // A bullet has at most one, so their caps bound these too.
  bool has_placed_entities = false;  // Those of the map.
  Obstacles obstacles;
  Navigation navigation;
  std::vector<SensorVisit> visits;  // Sorted.

  // Lists and indexes that each tick makes anew. No result depends on what they held before.
  std::span<const Deferral> deferrals;  // The input's, during the step.
  Events events;
  bool holds_events = false;  // They are of a pause, and count as part of the next tick.
  Iterations iterations;
  Targets targets;
  Scratch scratch;
};

/// Visits `(group, name, pool)` for each pool that is the room's and no session's. In the telemetry
/// it is called `group:name`, or just `name` if the group is empty.
template <class AnyWorld, class Visit>
void for_each_room_pool(AnyWorld& world, Visit visit) {
  const Game& game = world.game;
  for (const auto& pool : world.pools) {
    if (!pool || is_players(pool->seat)) break;
    const Side team = pool->allegiance.team;
    if (team == enemy_side || team == neutral_side) {
      visit("", team == enemy_side ? "enemy_bullets" : "neutral_bullets", pool->bullets);
    } else {
      visit("team", game.teams[team - Allegiance::of_team(0).team], pool->bullets);
    }
  }
  for (const auto& pool : world.non_players())
    visit(name_of(pool->kind().preset), pool->kind().name, *pool);
  for (std::size_t kind = 0; kind < game.bullets.size(); ++kind) {
    if (world.kind_pools[kind]) visit("bullet", game.bullets[kind].name, *world.kind_pools[kind]);
  }
  visit("", "hit_sets", world.hit_sets);
  visit("", "chains", world.chains);
}

/// The sum over every session's pool, those that have ended included.
[[nodiscard]] pool::Stats player_bullet_stats(const World& world);

// How many can be alive at once, at the caps that the game sets: in one pool of bullets, in all of
// the room's present ones, and of entities.
[[nodiscard]] std::size_t bullet_capacity(const World& world, PoolIndex pool);
[[nodiscard]] std::size_t bullet_capacity(const World& world);
[[nodiscard]] std::size_t entity_capacity(const Game& game);

/// Makes a pool for an owner of bullets, and sizes the per-tick lists so that ticks need not.
PoolIndex open_pool(World& world, const Join& join, Allegiance allegiance,
                    const pool::Limits& limits);

/// Calls `visit(player, entity)` for each player whose entity is in play, in the order of seats.
template <class Visit>
void for_each_player_in_play(const World& world, Visit visit) {
  for (const std::optional<Player>& player : world.seats) {
    if (!player) continue;
    if (const Entity entity = world.find_in_play(player->entity)) visit(*player, entity);
  }
}

/// Ends the pools whose players have left, once they have nothing in flight.
void end_drained_pools(World& world);

}  // namespace volley::sim

// The whole state of one room's simulation. `step` is the only thing that advances it.
#pragma once

#include "server/sim/bullets/chain.hpp"
#include "server/sim/bullets/hit_sets.hpp"
#include "server/sim/bullets/move_block.hpp"
#include "server/sim/collision/targets.hpp"
#include "server/sim/events.hpp"
#include "server/sim/random.hpp"
#include "server/sim/rules.hpp"

namespace volley::sim {

/// A bullet touched a target in this tick. Whether that is a hit is decided later.
struct Contact {
  Moment moment = 0;
  LifeId id;
  const Target* target = nullptr;
  BulletRef bullet;
  Vec point;  // Where the bullet was.
};

/// A total order that does not depend on where anything is stored.
constexpr auto is_earlier = [](const Contact& a, const Contact& b) {
  return std::tie(a.moment, a.id, a.target->id) < std::tie(b.moment, b.id, b.target->id);
};

/// A sword or a cone, which ends with its owner.
struct Attachment {
  BulletRef bullet;
  EntityRef owner;
};

/// A bullet has something to do after this tick's hits.
struct DeferredAction {
  BulletRef bullet;
  std::optional<Stop> stop;
  std::uint16_t phase_id = 0;
  bool is_spent = false;      // Its steering has ended it.
  std::uint32_t alerted = 0;  // A bit for each of its phase's watchers that wants to act.
};

struct WaveProgress {
  std::size_t wave = 0;
  std::uint32_t begun = 0;  // Counts repeats too.
  std::int32_t wait_ticks = 0;
  int spawned = 0;
};

struct World {
  /// The bullets that are no player's, if the game `has_enemy_bullets`.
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

  /// Null unless that life of a player or an enemy still goes on.
  [[nodiscard]] Actor* actor(const EntityRef& ref) {
    if (ref.kind < game.enemies.size()) return enemies[ref.kind]->get(ref.handle);
    Player* occupant = ref.seat() ? player(static_cast<Seat>(ref.handle.slot)) : nullptr;
    return occupant != nullptr && occupant->alive() && occupant->ref() == ref ? occupant : nullptr;
  }

  /// Null unless that is a pickup, and it is still there.
  [[nodiscard]] Pickup* pickup(const EntityRef& ref) const {
    const std::size_t kind = ref.kind - enemies.size();
    return kind < pickups.size() ? pickups[kind]->get(ref.handle) : nullptr;
  }

  /// Never 0, which names nothing.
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
  [[nodiscard]] Allegiance allegiance_of(const Bullet& bullet) const {
    return pools[bullet.ref.pool]->allegiance;
  }

  const Game& game;
  Rules* rules = nullptr;

  MoveBlock move_block = fastest_move();
  std::vector<std::uint16_t> first_phase_ids;  // By kind of bullet.
  bool has_behaviour_state;                    // Whether any kind is not plain.
  bool lists_damage = false;
  /// While it is, a step takes its input, and nothing moves and no tick passes.
  bool is_paused = false;

  Tick tick;
  LifeId next_life;
  EntityId last_entity;
  Random random;
  std::vector<std::optional<Player>> seats;
  WaveProgress waves;
  /// Ticks until each pickup spot refills; 0 while it is full.
  std::vector<std::int32_t> spot_waits;
  std::vector<std::int32_t> pickup_waits;  // By kind, for those that appear anywhere.

  pool::Group bullet_group;
  std::vector<std::unique_ptr<OwnerPool>> pools;  // Null where a pool has ended.
  pool::Stats ended_pools;
  pool::Group other_group;
  std::vector<std::unique_ptr<EnemyPool>> enemies;  // By kind.
  std::vector<std::unique_ptr<PickupPool>> pickups;
  std::vector<std::unique_ptr<KindPool>> kind_pools;  // By kind of bullet. Null where it has none.
  HitSetPool hit_sets;
  ChainPool chains;

  // Made anew in each tick.
  std::span<const Deferral> deferrals;  // The input's, during the step.
  Events events;
  bool holds_events = false;  // They are of a pause, and count as part of the next tick.
  Targets targets;

  std::vector<std::uint32_t> group_ends;  // By phase id.
  std::vector<Contact> contacts;
  std::vector<DeferredAction> deferred_actions;
  std::vector<Attachment> attached;
};

/// Visits `(prefix, name, pool)` for each pool that is the room's and no session's. The two strings
/// together are its name in the telemetry.
template <class AnyWorld, class Visit>
void for_each_room_pool(AnyWorld& world, Visit visit) {
  const Game& game = world.game;
  if (game.has_enemy_bullets()) visit("", "enemy_bullets", world.pools[World::enemy_pool]->bullets);
  for (std::size_t kind = 0; kind < game.enemies.size(); ++kind) {
    visit("enemy:", game.enemies[kind].name, *world.enemies[kind]);
  }
  for (std::size_t kind = 0; kind < game.pickups.size(); ++kind) {
    visit("pickup:", game.pickups[kind].name, *world.pickups[kind]);
  }
  for (std::size_t kind = 0; kind < game.bullets.size(); ++kind) {
    if (world.kind_pools[kind]) visit("bullet:", game.bullets[kind].name, *world.kind_pools[kind]);
  }
  visit("", "hit_sets", world.hit_sets);
  visit("", "chains", world.chains);
}

/// The sum over every session's pool, those that have ended included.
[[nodiscard]] pool::Stats player_bullet_stats(const World& world);

/// How many bullets the room's present pools can have alive at once, at the game's caps.
[[nodiscard]] std::size_t bullet_capacity(const World& world);
/// The same for enemies and pickups.
[[nodiscard]] std::size_t entity_capacity(const Game& game);

/// Makes a pool for an owner of bullets, and sizes the per-tick lists so that ticks need not.
PoolIndex open_pool(World& world, const Join& join, Allegiance allegiance,
                    const pool::Limits& limits);

/// Ends the abandoned pools that have nothing left in flight.
void end_drained_pools(World& world);

}  // namespace volley::sim

// What happened in the latest tick, for replication, replays and the room.
#pragma once

#include "protocol/motion/flash.hpp"
#include "protocol/motion/hit_report.hpp"
#include "server/sim/bullets/bullet_pool.hpp"

namespace volley::sim {

struct BulletLaunched {
  Launch launch;
  BulletRef bullet;
};

/// A bullet has taken a course that does not follow from its last one by any formula.
struct CourseChanged {
  BulletRef bullet;
  /// Nullopt if its launch was amended instead, which undoes its earlier changes.
  std::optional<Course> course;
  bool is_planned = false;  // It follows from the last course and the bullet's `Plan`.
  /// A script has turned a straight bullet that it also turned in the tick before.
  bool is_steering = false;
  BulletKindIndex kind = 0;
};

/// Something has been added to a bullet's `Plan`.
struct PlanChanged {
  BulletRef bullet;
  Fixed top_speed;  // That the plan gives it.
};

/// A steered bullet's move. If it has died or begun a new leg since, these are out of date.
struct BulletSteered {
  BulletRef bullet;
  Vec position;
  Tick leg_began;
  Angle angle;
};

/// Not listed for a plain bullet that flies its whole way.
struct BulletDied {
  LifeId id;
  BulletRef bullet;
  BulletKindIndex kind = 0;
  /// Whether it ended at a wall that its course's formula foretells.
  bool is_foreseeable = false;
  /// The latest tick at which it would have ended, going by its launch and its plan alone.
  Tick expiry;
  /// How many of the tick's `course_changes` came before it, and so before its slot was reused.
  std::uint32_t earlier_changes = 0;
};

struct EntityRemoved {
  EntityId id;
  EntityRef entity;
};

struct PlayerKilled {
  Seat victim = 0;
  Attribution by;
  bool by_enemy = false;
};

struct HitDealt {
  HitReport report;
  Box area;  // Around its target.
};

/// A hit as a replay stores it.
struct DamageEvent {
  EntityRef target;
  EntityId target_id;
  std::optional<Seat> shooter;
  std::optional<BulletKindIndex> bullet;  // Nullopt for a touch, or for what the rules dealt.
  Health damage = 0;
  bool is_fatal = false;
};

struct Events {
  std::vector<BulletLaunched> launches;
  std::vector<CourseChanged> course_changes;
  std::vector<PlanChanged> plan_changes;
  /// The bullets whose move in this tick was chosen by their steering.
  std::vector<BulletSteered> steered;
  std::vector<BulletDied> deaths;
  std::vector<EntityRemoved> removals;
  /// The entities that were put somewhere without moving there, and the players who spawned.
  std::vector<EntityRef> teleports;
  std::vector<Flash> flashes;
  std::vector<HitDealt> hits;
  std::vector<PlayerKilled> kills;
  // These two are filled only if `World::lists_damage`.
  std::vector<DamageEvent> damage_events;
  /// The hits that did not happen, since that player had yet to be sent that bullet.
  std::vector<std::pair<LifeId, Seat>> deferred_hits;

  void clear() {
    const auto clear_each = [](auto&... lists) { (lists.clear(), ...); };
    clear_each(launches, course_changes, plan_changes, steered, deaths, removals, teleports,
               flashes, hits, kills, damage_events, deferred_hits);
  }
};

}  // namespace volley::sim

// What happened in the latest tick.
#pragma once

#include "protocol/motion/flash.hpp"
#include "server/sim/bullets/bullet_pool.hpp"

namespace volley::sim {

struct BulletLaunched {
  Launch launch;
  BulletRef bullet;
};

/// Only for a death that the clients cannot work out.
struct BulletDied {
  LifeId id;
  Tick end;  // By when every client would have dropped it anyway.
  BulletRef bullet;
};

struct EntityRemoved {
  EntityId id;
  EntityRef entity;
};

struct PlayerKilled {
  Seat victim = 0;
  std::optional<Seat> killer;
  bool by_enemy = false;
};

/// Damage that was dealt.
struct DamageEvent {
  EntityRef target;
  EntityId target_id;
  std::optional<Seat> shooter;
  std::optional<BulletKindIndex> bullet;  // Nothing for a touch, or for what the rules dealt.
  Health damage = 0;
  bool is_fatal = false;
};

struct Events {
  std::vector<BulletLaunched> launches;
  /// Each took a course that the clients cannot work out.
  std::vector<BulletRef> revisions;
  std::vector<BulletDied> deaths;
  /// Enemies and pickups that are new, or no longer as the clients believe.
  std::vector<EntityRef> changes;
  std::vector<EntityRemoved> removals;
  std::vector<Flash> flashes;
  std::vector<PlayerKilled> kills;
  std::vector<DamageEvent> damage_events;  // Only if the world `lists_damage`.

  void clear() {
    launches.clear();
    revisions.clear();
    deaths.clear();
    changes.clear();
    removals.clear();
    flashes.clear();
    kills.clear();
    damage_events.clear();
  }
};

}  // namespace volley::sim

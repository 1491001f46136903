// What happened in the latest tick.
#pragma once

#include "protocol/motion/flash.hpp"
#include "server/sim/bullet_pool.hpp"

namespace volley::sim {

struct BulletLaunched {
  Launch launch;
  BulletRef bullet;
};

/// It took a course that the clients cannot work out.
struct BulletRevised {
  BulletRef bullet;
  std::uint16_t revision = 0;
};

/// Only for a death that the clients cannot work out.
struct BulletDied {
  LifeId id;
  Tick end;  // By when every client would have dropped it anyway.
};

/// An enemy or a pickup is new, or no longer as the clients believe.
struct EntityChanged {
  EntityRef entity;
  Tick tick;
};

struct PlayerKilled {
  Seat victim = 0;
  std::optional<Seat> killer;
  bool by_enemy = false;
};

struct Events {
  std::vector<BulletLaunched> launches;
  std::vector<BulletRevised> revisions;
  std::vector<BulletDied> deaths;
  std::vector<EntityChanged> changes;
  std::vector<EntityId> removals;
  std::vector<Flash> flashes;
  std::vector<PlayerKilled> kills;

  void clear() {
    launches.clear();
    revisions.clear();
    deaths.clear();
    changes.clear();
    removals.clear();
    flashes.clear();
    kills.clear();
  }
};

}  // namespace volley::sim

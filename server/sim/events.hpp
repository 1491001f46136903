// What happened in the latest tick.
#pragma once

#include <optional>
#include <vector>

#include "server/sim/bullet_pool.hpp"

namespace volley::sim {

struct BulletLaunched {
  Launch launch;
  BulletRef bullet;
};

/// Only for a bullet that died before the end of its trajectory.
struct BulletDied {
  LifeId id;
  Tick end;
};

struct PlayerKilled {
  Seat victim = 0;
  std::optional<Seat> killer;
};

struct Events {
  std::vector<BulletLaunched> launches;
  std::vector<BulletDied> deaths;
  std::vector<PlayerKilled> kills;

  void clear() {
    launches.clear();
    deaths.clear();
    kills.clear();
  }
};

}  // namespace volley::sim

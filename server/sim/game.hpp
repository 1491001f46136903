// A game's definitions, validated and in the simulation's units. Rooms share one and never change
// it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/motion/trajectory.hpp"
#include "protocol/motion/trigger.hpp"
#include "protocol/motion/walk.hpp"
#include "server/pool/limits.hpp"

namespace volley::sim {

using Health = std::uint16_t;

struct BulletKind {
  std::string name;
  Ballistics ballistics;
  Fixed radius;
  Health damage = 0;
};

struct Weapon {
  std::string name;
  BulletKindIndex bullet = 0;
  FireRate rate;
};

struct PlayerKind {
  Build build;
  Health health = 1;
  std::int32_t respawn_ticks = 1;
  std::size_t weapon = 0;
};

struct Game {
  std::string name;
  int tick_rate = 0;
  int snapshot_rate = 0;
  Arena arena;
  int max_players = 0;
  std::uint32_t max_bullets = 0;
  /// The box around a player that their client must be told of.
  std::optional<Vec> view;
  PlayerKind player;
  pool::Limits session_pool;
  std::vector<Weapon> weapons;
  std::vector<BulletKind> bullets;
};

}  // namespace volley::sim

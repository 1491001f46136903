// The game as the server describes it on joining, so that a client needs no game files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/motion/trajectory.hpp"
#include "protocol/motion/walk.hpp"
#include "protocol/motion/weapon.hpp"

namespace volley::fb {
struct Welcome;
}

namespace volley::client {

struct BulletKind {
  std::string name;
  Ballistics ballistics;
};

struct EntityKind {
  std::string name;
  bool is_pickup = false;
  Fixed radius;
  std::uint16_t full_health = 0;
};

struct Definitions {
  std::string game;
  std::string room;
  std::string level;
  Seat own_seat = 0;
  int seats = 0;
  int tick_rate = 0;
  int snapshot_rate = 0;
  Arena arena;
  BodySpec player;
  std::uint16_t full_health = 0;
  std::vector<BulletKind> bullet_kinds;
  std::vector<EntityKind> entity_kinds;
  std::vector<std::string> teams;  // Empty in a free-for-all.
  bool friendly_fire = false;
  /// The largest position error allowed in the replica's copy of a dead-reckoned object.
  Fixed tolerance;
  std::vector<Weapon> weapons;
  DashRules dash;
  /// The size of the area of interest around the player, or `nullopt` for the whole arena.
  std::optional<Vec> view;
  /// The limits of lag compensation, for shots at enemies and at players.
  std::int32_t max_enemy_rewind_ticks = 0;
  std::int32_t max_player_rewind_ticks = 0;
  /// How long the seat is kept after the connection is lost.
  std::int32_t grace_ticks = 0;

  [[nodiscard]] Trajectory trajectory(BulletKindIndex kind) const {
    return {bullet_kinds[kind].ballistics, arena};
  }
};

/// Returns `nullopt` if any value is outside the range that a game can have.
[[nodiscard]] std::optional<Definitions> read_welcome(const fb::Welcome& welcome);

}  // namespace volley::client

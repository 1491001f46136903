// The game as the server describes it on joining, so that a client needs no game files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/motion/field.hpp"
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
  std::string data;  // Here and in the other kinds: a JSON object, or empty.
};

struct EntityKind {
  /// Which table of the game file it is from.
  enum class Category : std::uint8_t { enemy, pickup, other };

  std::string name;
  Category category = Category::enemy;
  Fixed radius;
  Vec half;  // Half of the size of a box. Zero for a circle.
  std::uint16_t full_health = 0;
  Fixed speed;
  Side side = enemy_side;  // Unless an entity has its owner's.
  Blocks blocks;
  bool is_sensor = false;
  bool is_picked_up = false;
  std::vector<FieldDefinition> fields;
  std::string data;
};

struct PlayerClass {
  std::string name;
  Fixed radius;
  std::uint16_t full_health = 0;
  Gait gait;
  std::vector<FieldDefinition> fields;
  std::string data;
};

struct Definitions {
  std::string game;
  std::string room;
  std::string level;
  Seat own_seat = 0;  // A spectator's is `seats` or above, so nothing is ever their own.
  bool is_spectator = false;
  int seats = 0;
  int tick_rate = 0;
  int snapshot_rate = 0;
  Arena arena;
  std::vector<PlayerClass> classes;  // At least one.
  std::vector<BulletKind> bullet_kinds;
  std::vector<EntityKind> entity_kinds;
  std::vector<std::string> teams;  // Empty in a free-for-all.
  bool friendly_fire = false;
  /// The largest position error allowed in the replica's copy of a dead-reckoned object.
  Fixed tolerance;
  std::vector<Weapon> weapons;
  std::vector<std::string> buttons;  // By bit.
  /// Of the player's bullet pool, as the game sets it. 0 if the server does not say.
  std::uint32_t hard_cap = 0;
  /// The size of the area of interest around the player, or `nullopt` for the whole arena.
  std::optional<Vec> view;
  /// The limits of lag compensation, for shots at enemies and at players.
  std::int32_t max_enemy_rewind_ticks = 0;
  std::int32_t max_player_rewind_ticks = 0;
  /// How long the seat is kept after the connection is lost.
  std::int32_t grace_ticks = 0;

  /// The fastest that any class walks or dashes.
  [[nodiscard]] Fixed top_player_speed() const;
  [[nodiscard]] Trajectory trajectory(BulletKindIndex kind) const {
    return {bullet_kinds[kind].ballistics, arena};
  }
};

/// Returns `nullopt` if any value is outside the range that a game can have.
[[nodiscard]] std::optional<Definitions> read_welcome(const fb::Welcome& welcome);

}  // namespace volley::client

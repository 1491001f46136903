// A game's definitions, validated and in the simulation's units. Rooms share one, read-only.
#pragma once

#include "protocol/motion/walk.hpp"
#include "protocol/motion/weapon.hpp"
#include "server/pool/limits.hpp"
#include "server/sim/definitions/bullet_kind.hpp"

namespace volley::sim {

using EffectIndex = std::uint8_t;

/// The highest `max` of a kind's pool.
constexpr std::uint32_t max_kind_size = 10'000;

struct Effect {
  std::string name;
  Modifiers modifiers;
  std::int32_t ticks = 1;
};

/// Somewhere that things appear: a point, or anywhere in a box.
struct Place {
  Box area;
  std::optional<Team> team;  // For that team's players alone.
};

struct PlayerKind {
  BodySpec build;
  Health health = 1;
  std::int32_t respawn_ticks = 1;
  /// How long nothing can hurt a newcomer who holds fire.
  std::int32_t protection_ticks = 0;
  std::vector<WeaponIndex> weapons;
  DashRules dash;
  /// Whether weapons and modifiers that were picked up outlast a death.
  bool keeps_pickups = false;
  std::vector<Place> places;  // With none, anywhere.
};

struct Drop {
  std::size_t pickup = 0;
  Ratio chance;
};

struct EnemyKind {
  enum class Tactic : std::uint8_t { chase, keep_distance, stand };

  std::string name;
  BodySpec build;
  Health health = 1;
  Tactic tactic = Tactic::chase;
  Fixed distance;
  Fixed sight;
  std::vector<WeaponIndex> weapons;
  Health touch_damage = 0;
  std::int32_t touch_ticks = 1;
  std::vector<Drop> drops;
  pool::Limits pool;
  Scripting script;
};

struct PickupKind {
  std::string name;
  Fixed radius;
  Health heal = 0;
  std::optional<WeaponIndex> weapon;
  std::optional<EffectIndex> effect;
  Modifiers modifiers;
  std::int32_t lifetime_ticks = 1;  // Except at a spot, where it waits.
  std::int32_t respawn_ticks = 1;
  std::optional<std::int32_t> every_ticks;  // One appears anywhere this often.
  pool::Limits pool;
  Scripting script;
};

/// Where a map has a pickup, which comes back after it is taken.
struct PickupSpot {
  std::size_t pickup = 0;
  Place place;
};

struct Wave {
  struct Group {
    std::size_t enemy = 0;
    int count = 0;
  };

  std::int32_t delay_ticks = 0;
  std::int32_t interval_ticks = 0;  // Between two enemies.
  std::vector<Group> groups;
  std::vector<Place> places;  // With none, anywhere.
  bool until_cleared = true;
};

/// Lag compensation: a shot is judged against where its shooter saw the targets.
struct RewindRules {
  std::int32_t max_ticks = 0;
  /// Whether players are rewound too, and not only enemies.
  bool includes_players = false;
};

struct Game {
  std::string name;
  std::string level;
  int tick_rate = 0;
  Arena arena;
  int max_players = 0;
  std::uint32_t max_bullets = 0;
  /// How far a client's copy of something with no closed form may be off.
  Fixed tolerance;
  /// With none, each player is on their own.
  std::vector<std::string> teams;
  bool friendly_fire = false;
  PlayerKind player;
  RewindRules rewind;

  pool::Limits session_pool;
  pool::Limits enemy_bullet_pool;
  pool::Limits hit_set_pool;
  pool::Limits chain_pool;

  std::vector<Weapon> weapons;
  std::vector<BulletKind> bullets;
  std::vector<Effect> effects;
  std::vector<EnemyKind> enemies;
  std::vector<PickupKind> pickups;
  std::vector<PickupSpot> pickup_spots;
  std::vector<Wave> waves;
  bool repeats_waves = false;

  bool has_scripts = false;

  [[nodiscard]] bool has_enemy_bullets() const { return !enemies.empty() || has_scripts; }
};

}  // namespace volley::sim

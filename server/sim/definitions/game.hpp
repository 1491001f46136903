// A game's definitions, validated and in the simulation's units. Rooms share one, read-only.
#pragma once

#include <algorithm>
#include <span>

#include "protocol/motion/walk.hpp"
#include "server/sim/definitions/bullet_kind.hpp"
#include "server/sim/definitions/entity_kind.hpp"

namespace volley::sim {

using EffectIndex = std::uint8_t;

/// The highest `max` of a kind's pool.
constexpr std::uint32_t max_kind_size = 10'000;

/// Modifiers that last for a time.
struct Effect {
  std::string name;
  Modifiers modifiers;
  std::int32_t ticks = 1;
};

/// Where entities spawn: a point, or anywhere in a box.
struct Place {
  Box area;
  std::optional<Team> team;  // If set, only that team's players spawn here.
};

/// What a player has besides their entity's kind.
struct PlayerRules {
  std::int32_t respawn_ticks = 1;
  /// How long a player who has just joined cannot be hurt, unless they fire.
  std::int32_t protection_ticks = 0;
  DashRules dash;
  /// Whether weapons and modifiers that were picked up outlast a death.
  bool keeps_pickups = false;
  std::vector<Place> places;  // If empty, they spawn anywhere.
};

/// Where a map has a pickup, which comes back after it is taken.
struct PickupSpot {
  KindIndex kind = 0;
  Place place;
};

struct Wave {
  struct Group {
    KindIndex kind = 0;
    int count = 0;
  };

  std::int32_t delay_ticks = 0;
  std::int32_t interval_ticks = 0;  // Between two enemies.
  std::vector<Group> groups;
  std::vector<Place> places;  // If empty, they spawn anywhere.
  bool until_cleared = true;
};

/// Lag compensation: a shot is judged against where its shooter saw the targets.
struct RewindRules {
  std::int32_t max_ticks = 0;
  /// Whether players are rewound too, and not only the other targets.
  bool includes_players = false;
};

struct Game {
  std::string name;
  std::string level;
  int tick_rate = 0;
  Arena arena;
  int max_players = 0;
  std::uint32_t max_bullets = 0;
  /// If empty, each player is on their own.
  std::vector<std::string> teams;
  bool friendly_fire = false;
  PlayerRules player;
  RewindRules rewind;
  bool has_scripts = false;

  pool::Limits session_pool;
  pool::Limits enemy_bullet_pool;
  pool::Limits hit_set_pool;
  pool::Limits chain_pool;

  std::vector<Weapon> weapons;
  std::vector<BulletKind> bullets;
  std::vector<Effect> effects;
  /// The enemies, then the pickups, and last the players' kind.
  std::vector<EntityKind> entities;
  std::vector<PickupSpot> pickup_spots;
  std::vector<Wave> waves;
  bool repeats_waves = false;

  [[nodiscard]] const EntityKind& player_kind() const { return entities.back(); }
  [[nodiscard]] EntityKind& player_kind() { return entities.back(); }
  [[nodiscard]] std::span<const EntityKind> non_player_kinds() const {
    return std::span(entities).first(entities.size() - 1);
  }

  [[nodiscard]] Allegiance allegiance_of(Seat seat, Team team) const {
    return Allegiance::of_player(seat, teams.empty() ? std::nullopt : std::optional(team),
                                 friendly_fire);
  }

  /// Whether anything but a player can fire.
  [[nodiscard]] bool has_enemy_bullets() const {
    return has_scripts || std::ranges::any_of(non_player_kinds(), &EntityKind::is_target);
  }
};

}  // namespace volley::sim

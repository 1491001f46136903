// A game's definitions, validated and in the simulation's units. Rooms share one, read-only.
#pragma once

#include <algorithm>
#include <span>

#include "server/sim/definitions/bullet_kind.hpp"
#include "server/sim/definitions/entity_kind.hpp"
#include "server/sim/definitions/map_object.hpp"
#include "server/sim/navigation/nav_grid.hpp"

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

/// Where a map has a pickup, which comes back after it is taken.
struct PickupSpot {
  KindIndex kind = 0;
  Place place;
  std::optional<Placement> placement;  // If an object of its own class marks it.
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
  /// By bit. The first three are always fire, alt_fire and dash.
  std::vector<std::string> buttons;
  RewindRules rewind;
  bool has_scripts = false;

  pool::Limits session_pool;
  pool::Limits enemy_bullet_pool;
  bool has_set_enemy_prewarm = false;  // The game gives it, rather than leaving the default.
  pool::Limits hit_set_pool;
  pool::Limits chain_pool;

  std::vector<Weapon> weapons;
  std::vector<BulletKind> bullets;
  std::vector<Effect> effects;
  /// The enemies, the pickups, the other entities, and last the classes of player.
  std::vector<EntityKind> entities;
  std::size_t class_count = 1;

  std::vector<Place> player_places;  // If empty, they spawn anywhere.
  std::vector<PickupSpot> pickup_spots;
  std::vector<Placement> placements;
  std::shared_ptr<const std::vector<MapObject>> objects;  // Null without a map.
  Fixed path_cell;
  /// One for each radius of the kinds that find paths.
  std::vector<std::shared_ptr<const NavGrid>> nav_grids;
  std::vector<Wave> waves;
  bool repeats_waves = false;

  /// The class that players join as.
  [[nodiscard]] KindIndex first_class() const {
    return static_cast<KindIndex>(entities.size() - class_count);
  }
  [[nodiscard]] const EntityKind& player_kind() const { return entities[first_class()]; }
  [[nodiscard]] EntityKind& player_kind() { return entities[first_class()]; }
  [[nodiscard]] std::span<const EntityKind> classes() const {
    return std::span(entities).last(class_count);
  }
  [[nodiscard]] std::span<const EntityKind> non_player_kinds() const {
    return std::span(entities).first(first_class());
  }

  [[nodiscard]] Allegiance allegiance_of(Seat seat, Team team) const {
    return Allegiance::of_player(seat, teams.empty() ? std::nullopt : std::optional(team),
                                 friendly_fire);
  }

  /// What an entity's team may be called: the room's teams, "enemies" and "none".
  [[nodiscard]] static std::vector<std::string> side_names(std::vector<std::string> teams) {
    teams.insert(teams.end(), {"enemies", "none"});
    return teams;
  }
  /// For an index into those names.
  [[nodiscard]] static Allegiance side_at(std::size_t index, std::size_t teams) {
    if (index < teams) return Allegiance::of_team(static_cast<Team>(index));
    return index == teams ? Allegiance::of_enemies() : Allegiance::neutral();
  }

  /// Whether anything but a player can fire.
  [[nodiscard]] bool has_enemy_bullets() const {
    return has_scripts || std::ranges::any_of(non_player_kinds(), [](const EntityKind& kind) {
             return kind.preset != Preset::pickup;
           });
  }
};

}  // namespace volley::sim

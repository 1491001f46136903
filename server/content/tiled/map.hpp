// Reads a Tiled map's walls, spawn points and objects.
#pragma once

#include "server/content/tiled/markings.hpp"
#include "server/sim/definitions/map_object.hpp"

namespace volley::content::tiled {

/// A map object that marks a spawn point or area, or that places an entity.
struct Marker {
  enum class Role : std::uint8_t { player, enemy, pickup, kind };

  Role role = Role::player;
  std::string name;
  std::string team;
  Box area;
  Where where;
  std::string label;         // For messages.
  bool is_guess = false;     // It is marked in a way that is only usual.
  std::uint32_t object = 0;  // For `kind`, an index into the map's objects.
};

struct MapSettings {
  double scale = 1;  // Units for each pixel.
  // Each that is given replaces the conventions.
  Selectors walls;
  Selectors low_walls;
  Selectors spawns;
  std::set<std::string> kinds;  // Their names, in lower case.
};

struct Map {
  Vec size;
  Fixed tile;  // The shorter side of one.
  Markings::Walls walls;
  std::vector<Marker> markers;
  std::vector<sim::MapObject> objects;
  std::set<std::string> selectors;  // The text of each that names something in it.
};

/// Returns `nullopt` if a mistake makes the map unusable. Throws BadGame if the file cannot be
/// read.
[[nodiscard]] std::optional<Map> read_map(const std::filesystem::path& file,
                                          const MapSettings& settings, Problems& problems);

}  // namespace volley::content::tiled

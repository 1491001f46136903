// Reads a Tiled map's walls and spawn points.
#pragma once

#include <filesystem>
#include <optional>

#include "protocol/motion/geometry.hpp"
#include "server/content/problems.hpp"

namespace volley::content::tiled {

/// A map object that marks a spawn point or area.
struct Marker {
  enum class Role : std::uint8_t { player, enemy, pickup };

  Role role = Role::player;
  std::string name;
  std::string team;
  Box area;
  Where where;
  std::string label;  // For messages.
};

struct Map {
  Vec size;
  std::vector<Box> walls;
  std::vector<Marker> markers;
};

/// A pixel is `scale` units. Returns `nullopt` if a mistake makes the map unusable. Throws BadGame
/// if the file cannot be read.
[[nodiscard]] std::optional<Map> read_map(const std::filesystem::path& file, double scale,
                                          Problems& problems);

}  // namespace volley::content::tiled

// Which nodes a body of one size can walk between.
#pragma once

#include "protocol/motion/path.hpp"

namespace volley::sim {

struct NavGrid {
  /// A node has a bit for each neighbour that it leads to, and one for whether the body fits there.
  enum Link : std::uint8_t { east = 1, south = 2, west = 4, north = 8, has_room = 16 };

  /// Of the arena without any blocker.
  NavGrid(const Arena& arena, Fixed cell, Fixed radius);

  /// Brings the links up to date where the obstacles in that area have changed.
  void relink(const Obstacles& obstacles, const Box& area);

  NodeGrid nodes;
  std::vector<std::uint8_t> links;  // By node.
};

}  // namespace volley::sim

// Paths for a body round the obstacles, over a grid of nodes.
#pragma once

#include <vector>

#include "protocol/motion/obstacles.hpp"

namespace volley {

/// The nodes for bodies of one size. Each is the centre of a square of as many cells as the body is
/// wide, so that the nodes lead through every gap between whole cells that the body fits.
struct NodeGrid {
  using Node = std::int32_t;

  static constexpr std::int32_t max_cells_per_side = 512;

  /// Returns a cell size that divides or is a multiple of the tile's: fine in a small arena, and
  /// coarse enough to bound the work in a large one.
  [[nodiscard]] static Fixed cell_for(Vec arena_size, Fixed tile);
  [[nodiscard]] static NodeGrid covering(Vec arena_size, Fixed cell, Fixed radius);

  [[nodiscard]] Node count() const { return columns * rows; }
  [[nodiscard]] Vec place_of(Node node) const {
    return {offset + cell * (node % columns), offset + cell * (node / columns)};
  }
  /// Visits the nodes in the area, and the next ones on each side of it.
  template <class Visit>
  void for_each_around(const Box& area, Visit visit) const {
    const auto before = [this](Fixed at, std::int32_t count) {
      return std::clamp((at - offset).raw / cell.raw, 0, count - 1);
    };
    const std::int32_t right = std::min(before(area.high.x, columns) + 1, columns - 1);
    const std::int32_t bottom = std::min(before(area.high.y, rows) + 1, rows - 1);
    for (std::int32_t row = before(area.low.y, rows); row <= bottom; ++row) {
      for (std::int32_t column = before(area.low.x, columns); column <= right; ++column)
        visit(row * columns + column, Vec{offset + cell * column, offset + cell * row});
    }
  }
  /// Whether the body fits all the way between two places in one row or column.
  [[nodiscard]] bool fits(const Obstacles& obstacles, Vec from, Vec to) const;

  Fixed radius;
  Fixed cell;
  Fixed offset;  // Of the first node, along both axes.
  std::int32_t columns = 0;
  std::int32_t rows = 0;
};

/// Returns the corners of a short path, ending with `to`, or `nullopt` if there is none. Blockers
/// that walk do not count.
[[nodiscard]] std::optional<std::vector<Vec>> find_path(const Obstacles& obstacles,
                                                        const NodeGrid& grid, Vec from, Vec to);

}  // namespace volley

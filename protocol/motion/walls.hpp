// A map's walls: boxes, with a uniform grid as their spatial index.
#pragma once

#include <span>
#include <vector>

#include "protocol/motion/cells.hpp"

namespace volley {

class Walls {
 public:
  static constexpr std::size_t max_boxes = 8192;

  Walls(Vec arena_size, std::vector<Box> boxes);

  [[nodiscard]] std::span<const Box> boxes() const { return boxes_; }

  /// A lower bound on the distance to the nearest wall, along either axis. It may be far too low.
  [[nodiscard]] Fixed clearance(Vec point) const {
    return {clearances_[fine_.cell_of(point)] << fine_.shift};
  }

  /// Visits the walls that overlap the area, some of them more than once.
  template <class Visit>
  void for_each_in(const Box& area, Visit visit) const {
    const CellRange range = layout_.cells_in(area);
    for (std::int32_t row = range.top; row <= range.bottom; ++row) {
      // The lists of the cells in a row follow one another.
      const std::int32_t first_cell = row * layout_.columns;
      const std::uint32_t end = starts_[first_cell + range.right + 1];
      for (std::uint32_t at = starts_[first_cell + range.left]; at < end; ++at) {
        if (const Box& box = boxes_[lists_[at]]; box.overlaps(area)) visit(box);
      }
    }
  }

 private:
  void measure_clearances();

  std::vector<Box> boxes_;
  CellLayout layout_;
  std::vector<std::uint32_t> starts_;  // Where each cell's list starts in `lists_`.
  std::vector<std::uint16_t> lists_;
  CellLayout fine_;
  std::vector<std::uint8_t>
      clearances_;  // By fine cell: how many rings of cells around it have no wall.
};

}  // namespace volley

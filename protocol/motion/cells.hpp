// Cuts an arena into square cells.
#pragma once

#include "protocol/motion/geometry.hpp"

namespace volley {

/// A block of cells, with both ends included.
struct CellRange {
  std::int32_t left = 0;
  std::int32_t top = 0;
  std::int32_t right = 0;
  std::int32_t bottom = 0;

  [[nodiscard]] std::int32_t count() const { return (right - left + 1) * (bottom - top + 1); }
};

/// Maps points to cells. Points outside the arena get the nearest cell.
struct CellLayout {
  int shift = 0;
  std::int32_t columns = 0;
  std::int32_t rows = 0;

  /// Returns a layout whose cell size is the smallest power of two that is at least `least_cell`.
  [[nodiscard]] static CellLayout covering(Vec size, Fixed least_cell) {
    int shift = 0;
    while (1 << shift < least_cell.raw) ++shift;
    return {shift, ((size.x.raw - 1) >> shift) + 1, ((size.y.raw - 1) >> shift) + 1};
  }

  [[nodiscard]] Fixed cell_size() const { return {1 << shift}; }
  [[nodiscard]] std::int32_t count() const { return columns * rows; }

  [[nodiscard]] std::int32_t column_of(Fixed x) const {
    return std::min(std::max(x.raw >> shift, 0), columns - 1);
  }
  [[nodiscard]] std::int32_t row_of(Fixed y) const {
    return std::min(std::max(y.raw >> shift, 0), rows - 1);
  }
  [[nodiscard]] std::int32_t cell_of(Vec point) const {
    return row_of(point.y) * columns + column_of(point.x);
  }
  [[nodiscard]] CellRange cells_at(Vec point) const {
    return {column_of(point.x), row_of(point.y), column_of(point.x), row_of(point.y)};
  }
  [[nodiscard]] CellRange cells_in(const Box& box) const {
    return {column_of(box.low.x), row_of(box.low.y), column_of(box.high.x - Fixed{1}),
            row_of(box.high.y - Fixed{1})};
  }

  template <class Visit>
  void for_each_cell(const CellRange& range, Visit visit) const {
    for (std::int32_t row = range.top; row <= range.bottom; ++row) {
      for (std::int32_t column = range.left; column <= range.right; ++column) {
        visit(row * columns + column, column, row);
      }
    }
  }
};

}  // namespace volley

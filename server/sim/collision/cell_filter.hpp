// A set of a grid's cells that errs towards holding too many, and is quick to test a block against.
#pragma once

#include <bit>
#include <vector>

#include "protocol/motion/cells.hpp"

namespace volley::sim {

class CellFilter {
 public:
  explicit CellFilter(const CellLayout& layout) : rows_(layout.rows) {}

  void clear() { std::ranges::fill(rows_, 0); }
  void add(const CellRange& cells) {
    for (std::int32_t row = cells.top; row <= cells.bottom; ++row) rows_[row] |= columns_of(cells);
  }

  [[nodiscard]] bool may_hold_any(const CellRange& cells) const {
    const std::uint64_t held =
        rows_[cells.top] | rows_[(cells.top + cells.bottom) / 2] | rows_[cells.bottom];
    return (held & columns_of(cells)) != 0 || cells.bottom - cells.top > 2;
  }

 private:
  [[nodiscard]] static std::uint64_t columns_of(const CellRange& cells) {
    return std::rotl(UINT64_MAX >> (63 - std::min(cells.right - cells.left, 63)), cells.left);
  }

  std::vector<std::uint64_t> rows_;  // A bit stands for every 64th column.
};

}  // namespace volley::sim

// Which of a room's players cover a cell, from a set for each column and row. Unlike lists in the
// cells themselves, these are few enough to be quick to fetch from cold memory.
#pragma once

#include <algorithm>
#include <vector>

#include "protocol/motion/cells.hpp"
#include "server/sim/seat_set.hpp"

namespace volley::sim {

class Stripes {
 public:
  explicit Stripes(const CellLayout& layout)
      : columns_(layout.columns), sets_(layout.columns + layout.rows) {}

  void clear() { std::ranges::fill(sets_, SeatSet{}); }

  /// The index is below `max_seats`.
  void insert(std::uint32_t index, const CellRange& cells) {
    const SeatSet one = SeatSet().set(index);
    for (std::int32_t column = cells.left; column <= cells.right; ++column) sets_[column] |= one;
    for (std::int32_t row = cells.top; row <= cells.bottom; ++row) sets_[columns_ + row] |= one;
  }

  /// Visits, once each, those that cover any of the cells.
  template <class Visit>
  void for_each_in(const CellRange& cells, Visit visit) const {
    const auto [low, high] = words_of(joined(cells.left, cells.right) &
                                      joined(columns_ + cells.top, columns_ + cells.bottom));
    for_each_bit(low, 0, visit);
    for_each_bit(high, 64, visit);
  }

 private:
  [[nodiscard]] SeatSet joined(std::int32_t first, std::int32_t last) const {
    SeatSet all = sets_[first];
    while (first < last) all |= sets_[++first];
    return all;
  }

  std::int32_t columns_;
  std::vector<SeatSet> sets_;  // The columns', and then the rows'.
};

}  // namespace volley::sim

// A grid of a room's players, as a set of them for each column and each row. Those are far fewer
// than lists in the cells would be, and so quicker to fetch from cold memory.
#pragma once

#include <algorithm>
#include <vector>

#include "protocol/motion/cells.hpp"
#include "server/sim/seat_set.hpp"

namespace volley::sim {

class AxisGrid {
 public:
  explicit AxisGrid(const CellLayout& layout)
      : columns_(layout.columns), sets_(layout.columns + layout.rows) {}

  void clear() { std::ranges::fill(sets_, Words{}); }

  /// The index is below `max_seats`.
  void insert(std::uint32_t index, const CellRange& cells) {
    const std::uint32_t word = index / 64;
    const std::uint64_t bit = std::uint64_t{1} << index % 64;
    for (std::int32_t column = cells.left; column <= cells.right; ++column)
      sets_[column][word] |= bit;
    for (std::int32_t row = cells.top; row <= cells.bottom; ++row)
      sets_[columns_ + row][word] |= bit;
  }

  /// Visits, once each, the index of every player who covers any of the cells.
  template <class Visit>
  void for_each_in(const CellRange& cells, Visit visit) const {
    const Words across = joined(cells.left, cells.right);
    const Words down = joined(columns_ + cells.top, columns_ + cells.bottom);
    for_each_bit(across[0] & down[0], 0, visit);
    for_each_bit(across[1] & down[1], 64, visit);
  }

 private:
  // A set of seats. Setting one bit of a whole `SeatSet` would stall on the store.
  using Words = decltype(words_of({}));

  [[nodiscard]] Words joined(std::int32_t first, std::int32_t last) const {
    Words all = sets_[first];
    while (first++ < last) all = {all[0] | sets_[first][0], all[1] | sets_[first][1]};
    return all;
  }

  std::int32_t columns_;
  std::vector<Words> sets_;  // The columns', and then the rows'.
};

}  // namespace volley::sim

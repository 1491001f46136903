#include "server/sim/grid.hpp"

namespace volley::sim {

Grid::Grid(const CellLayout& layout, std::size_t expected_entries)
    : layout_(layout), marks_(layout.count() + 1, no_side), heads_(layout.count()) {
  marks_.back() = mixed;
  entries_.reserve(expected_entries);
}

void Grid::clear() {
  for (const Entry& entry : entries_) marks_[entry.cell] = no_side;
  entries_.clear();
}

void Grid::insert(Index index, const Box& area, Side side) {
  const CellRange cells = layout_.cells_in(area);
  layout_.for_each_cell(cells, [&](std::int32_t cell, std::int32_t column, std::int32_t row) {
    link(cell, {.index = index,
                .side = side,
                .is_top = row == cells.top,
                .is_left = column == cells.left});
  });
}

}  // namespace volley::sim

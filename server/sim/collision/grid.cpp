#include "server/sim/collision/grid.hpp"

namespace volley::sim {

Grid::Grid(const CellLayout& layout, std::size_t expected_entries)
    : layout_(layout), marks_(layout.count() + 1, no_side) {
  marks_.back() = mixed;
  if (expected_entries > 0) heads_.reserve(layout.count());
  entries_.reserve(expected_entries);
}

void Grid::clear() {
  // Clearing every cell is also the quickest way to get the cells back into the cache.
  std::fill(marks_.begin(), marks_.end() - 1, no_side);
  for (const Entry& entry : entries_) heads_[entry.cell] = no_link;
  entries_.clear();
}

void Grid::insert(Index index, const CellRange& cells, Side side) {
  if (heads_.empty()) heads_.resize(layout_.count());
  layout_.for_each_cell(cells, [&](std::int32_t cell, std::int32_t column, std::int32_t row) {
    entries_.emplace_back() = {cell, heads_[cell],     index,
                               side, row == cells.top, column == cells.left};
    heads_[cell] = static_cast<Link>(entries_.size());
    marks_[cell] = joined(marks_[cell], side);
  });
}

void Grid::mark_only(const CellRange& cells, Side side) {
  // Copies, since a byte that is written could be part of anything.
  const CellLayout layout = layout_;
  Side* marks = marks_.data();
  layout.for_each_cell(CellRange(cells),
                       [=](std::int32_t cell, std::int32_t /*column*/, std::int32_t /*row*/) {
                         marks[cell] = joined(marks[cell], side);
                       });
}

}  // namespace volley::sim

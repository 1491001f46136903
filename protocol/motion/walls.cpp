#include "protocol/motion/walls.hpp"

#include <numeric>

namespace volley {
namespace {

constexpr Fixed smallest_cell = Fixed::units(128);
constexpr std::int32_t max_cells_per_side = 128;
constexpr std::int64_t max_listed = 1 << 20;

// Doubles the cell size until the index fits its limit, as many large overlapping boxes require.
CellLayout choose_layout(Vec size, std::span<const Box> boxes) {
  for (Fixed cell = std::max(smallest_cell, std::max(size.x, size.y) / max_cells_per_side);;
       cell = cell * 2) {
    const CellLayout layout = CellLayout::covering(size, cell);
    std::int64_t listed = 0;
    for (const Box& box : boxes) listed += layout.cells_in(box).count();
    if (listed <= max_listed) return layout;
  }
}

}  // namespace

Walls::Walls(Vec arena_size, std::vector<Box> boxes)
    : boxes_(std::move(boxes)),
      layout_(choose_layout(arena_size, boxes_)),
      starts_(layout_.count() + 1),
      fine_(CellLayout::covering(arena_size, layout_.cell_size() / 4)) {
  const auto for_each_listing = [this](auto visit) {
    for (std::size_t box = 0; box < boxes_.size(); ++box) {
      layout_.for_each_cell(layout_.cells_in(boxes_[box]),
                            [&](std::int32_t cell, auto... /*place*/) { visit(cell, box); });
    }
  };
  for_each_listing([this](std::int32_t cell, std::size_t /*box*/) { ++starts_[cell]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  lists_.resize(starts_.back());
  for_each_listing([this](std::int32_t cell, std::size_t box) {
    lists_[--starts_[cell]] = static_cast<std::uint16_t>(box);
  });
  measure_clearances();
}

// A two-pass distance transform: each cell gets its distance, in cells, to the nearest wall.
void Walls::measure_clearances() {
  constexpr std::uint8_t most = 64;
  std::vector<std::uint8_t>& distances = clearances_;
  distances.assign(fine_.count(), most);
  for (const Box& box : boxes_) {
    fine_.for_each_cell(fine_.cells_in(box),
                        [&](std::int32_t cell, auto... /*place*/) { distances[cell] = 0; });
  }
  const auto relax = [&](std::int32_t cell) {
    const std::int32_t column = cell % fine_.columns;
    const std::int32_t row = cell / fine_.columns;
    const CellRange around{std::max(column - 1, 0), std::max(row - 1, 0),
                           std::min(column + 1, fine_.columns - 1),
                           std::min(row + 1, fine_.rows - 1)};
    fine_.for_each_cell(around, [&](std::int32_t other, auto... /*place*/) {
      distances[cell] = std::min<std::uint8_t>(distances[cell], distances[other] + 1);
    });
  };
  for (std::int32_t cell = 0; cell < fine_.count(); ++cell) relax(cell);
  for (std::int32_t cell = fine_.count() - 1; cell >= 0; --cell) relax(cell);
  for (std::uint8_t& rings : clearances_) rings = std::max<std::uint8_t>(rings, 1) - 1;
}

}  // namespace volley

#include "server/sim/collision/point_grid.hpp"

#include "server/sim/collision/targets.hpp"

namespace volley::sim {

PointGrid::PointGrid(const CellLayout& layout, std::size_t expected_entries)
    : layout_(layout), cells_(layout.count()) {
  entries_.reserve(expected_entries);
  cell_of_.reserve(expected_entries);
  used_.reserve(expected_entries);
}

// A counting sort over only the cells that are used.
Fixed PointGrid::fill(std::span<const Target> targets, std::uint32_t first_index) {
  const std::span cells = cells_;
  for (const std::int32_t cell : used_) cells[cell] = {};
  cell_of_.resize(targets.size());
  entries_.resize(targets.size());
  used_.resize(targets.size());
  const std::span cell_of = cell_of_;
  const std::span entries = entries_;
  const std::span used = used_;

  const CellLayout layout = layout_;
  std::int32_t largest_radius = 0;
  for (std::size_t at = 0; at < targets.size(); ++at) {
    cell_of[at] = layout.cell_of(targets[at].position);
    largest_radius = std::max(largest_radius, targets[at].radius.raw);
  }
  // With no branch, since whether a cell is in use yet cannot be predicted.
  std::size_t used_count = 0;
  for (const std::int32_t cell : cell_of) {
    used[used_count] = cell;
    used_count += cells[cell].count++ == 0 ? 1 : 0;
  }
  used_.resize(used_count);
  std::uint32_t taken = 0;
  for (const std::int32_t cell : used_) cells[cell].first = taken += cells[cell].count;
  for (std::uint32_t at = 0; at < targets.size(); ++at)
    entries[--cells[cell_of[at]].first] = {targets[at].position, first_index + at,
                                           targets[at].allegiance.side};
  return {largest_radius};
}

}  // namespace volley::sim

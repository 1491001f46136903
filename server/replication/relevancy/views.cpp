#include "server/replication/relevancy/views.hpp"

#include <numeric>

namespace volley::replication {
namespace {

constexpr Fixed smallest_cell = Fixed::units(8);
constexpr std::int32_t max_cells_per_side = 512;

}  // namespace

Views::Views(Vec arena_size)
    : layout_(CellLayout::covering(
          arena_size,
          std::max(smallest_cell, std::max(arena_size.x, arena_size.y) / max_cells_per_side))) {
  all_.reserve(max_seats);
}

void Views::clear() {
  all_.clear();
  highest_seat_ = 0;
  for (const auto& [axis, cells] :
       {std::pair(&across_, layout_.columns), std::pair(&down_, layout_.rows)}) {
    axis->started.assign(cells, {});
    axis->unended.assign(cells, {});
  }
}

void Views::add(Seat seat, const Box& view) {
  const CellRange cells = layout_.cells_in(view);
  all_.push_back({seat, cells});
  highest_seat_ = std::max(highest_seat_, seat);
  across_.started[cells.left].set(seat);
  across_.unended[cells.right].set(seat);
  down_.started[cells.top].set(seat);
  down_.unended[cells.bottom].set(seat);
}

void Views::finish() {
  for (Axis* axis : {&across_, &down_}) {
    std::partial_sum(axis->started.begin(), axis->started.end(), axis->started.begin(),
                     std::bit_or());
    std::partial_sum(axis->unended.rbegin(), axis->unended.rend(), axis->unended.rbegin(),
                     std::bit_or());
  }
}

}  // namespace volley::replication

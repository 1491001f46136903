#include "server/sim/grid.hpp"

#include <cassert>
#include <cstdlib>

namespace volley::sim {
namespace {

constexpr Fixed smallest_cell = Fixed::units(32);
constexpr std::int32_t max_cells_per_side = 256;
// Covering faster bullets would widen every target's margin, and so slow all the others.
constexpr Fixed max_covered_step = Fixed::units(32);
// Halving a step rounds.
constexpr Fixed rounding{4};
// Cells are at least as wide as the margin and half a player's step together.
constexpr std::size_t max_cells_per_target = 16;

Fixed magnitude(Fixed length) { return {std::abs(length.raw)}; }

}  // namespace

Grid::Grid(const Game& game) {
  Fixed bullet_radius;
  for (const BulletKind& kind : game.bullets) {
    bullet_radius = std::max(bullet_radius, kind.radius);
    covered_step_ = std::max(covered_step_, std::min(kind.ballistics.speed, max_covered_step));
  }
  margin_ = game.player.build.radius + bullet_radius + covered_step_ / 2 + rounding;

  const Vec size = game.arena.size();
  const Fixed least_cell = std::max({smallest_cell, margin_ + game.player.build.speed / 2,
                                     std::max(size.x, size.y) / max_cells_per_side});
  while (1 << layout_.shift < least_cell.raw) ++layout_.shift;
  layout_.columns = ((size.x.raw - 1) >> layout_.shift) + 1;
  layout_.rows = ((size.y.raw - 1) >> layout_.shift) + 1;

  heads_.resize(layout_.busy_cell(), no_link);
  marks_.resize(layout_.busy_cell() + 1, empty);
  marks_.back() = crowded;
  entries_.reserve(game.max_players * max_cells_per_target);
}

void Grid::clear() {
  for (const Entry& entry : entries_) {
    heads_[entry.cell] = no_link;
    marks_[entry.cell] = empty;
  }
  entries_.clear();
}

void Grid::insert(Seat seat, const Body& body) {
  const Vec half_step = body.step / 2;
  const Cells cells = cells_around(body.position - half_step, {magnitude(half_step.x) + margin_,
                                                               magnitude(half_step.y) + margin_});
  for (std::int32_t row = cells.top; row <= cells.bottom; ++row) {
    for (std::int32_t column = cells.left; column <= cells.right; ++column) {
      const std::int32_t cell = row * layout_.columns + column;
      assert(entries_.size() < UINT16_MAX);
      entries_.push_back({.cell = cell,
                          .next = heads_[cell],
                          .seat = seat,
                          .is_top = row == cells.top,
                          .is_left = column == cells.left});
      heads_[cell] = static_cast<Link>(entries_.size());
      marks_[cell] = marks_[cell] == empty ? mark_of(seat) : crowded;
    }
  }
}

Grid::Cells Grid::cells_around(Vec centre, Vec extent) const {
  return {.left = layout_.column_of(centre.x - extent.x),
          .top = layout_.row_of(centre.y - extent.y),
          .right = layout_.column_of(centre.x + extent.x),
          .bottom = layout_.row_of(centre.y + extent.y)};
}

Grid::Cells Grid::cells_of_step(Vec end, Vec step) const {
  const auto uncovered = [this](Fixed length) {
    return std::max(magnitude(length) - covered_step_, Fixed{}) / 2;
  };
  return cells_around(end - step / 2, {uncovered(step.x), uncovered(step.y)});
}

}  // namespace volley::sim

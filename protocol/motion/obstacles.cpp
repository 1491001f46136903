#include "protocol/motion/obstacles.hpp"

#include <array>

namespace volley {
namespace {

constexpr Fixed smallest_blocker_cell = Fixed::units(128);
constexpr std::int32_t max_blocker_cells_per_side = 128;
// So that a few blockers that move do not have the index made anew in each tick.
constexpr std::size_t least_removed_to_compact = 32;

}  // namespace

void Obstacles::lay_out() {
  if (!heads_.empty()) return;
  const Vec size = arena_->size();
  layout_ = CellLayout::covering(
      size, std::max(smallest_blocker_cell, std::max(size.x, size.y) / max_blocker_cells_per_side));
  heads_.resize(layout_.count());
}

// Removed ones stay for a while, and there may be as many of them again.
void Obstacles::reserve(std::size_t count, Vec half) {
  lay_out();
  const auto cells_across = [](Fixed length) {
    return static_cast<std::size_t>(2 * length.raw / smallest_blocker_cell.raw) + 2;
  };
  const std::size_t most = 2 * count + least_removed_to_compact;
  blockers_.reserve(blockers_.capacity() + most);
  entries_.reserve(entries_.capacity() + most * cells_across(half.x) * cells_across(half.y));
}

void Obstacles::add(const Blocker& blocker) {
  lay_out();
  blockers_.push_back(blocker);
  link(static_cast<std::uint32_t>(blockers_.size() - 1));
}

void Obstacles::link(std::uint32_t index) {
  layout_.for_each_cell(layout_.cells_in(blockers_[index].box),
                        [&](std::int32_t cell, auto... /*place*/) {
                          entries_.push_back({index, heads_[cell]});
                          heads_[cell] = static_cast<Link>(entries_.size());
                        });
}

void Obstacles::remove(const Blocker& blocker) {
  for_each_blocker_in(blocker.box, [&](const Blocker& found) {
    if (found.id != blocker.id) return;
    blockers_[&found - blockers_.data()].blocks = {};
    ++removed_;
  });
  if (removed_ < std::max(blockers_.size() / 2, least_removed_to_compact)) return;

  std::erase_if(blockers_, [](const Blocker& one) { return !one.blocks.any(); });
  removed_ = 0;
  std::ranges::fill(heads_, no_link);
  entries_.clear();
  for (std::uint32_t index = 0; index < blockers_.size(); ++index) link(index);
}

void Obstacles::clear() {
  if (blockers_.empty()) return;
  blockers_.clear();
  removed_ = 0;
  std::ranges::fill(heads_, no_link);
  entries_.clear();
}

bool Obstacles::has_room(const Box& area, Counting counting) const {
  bool is_free = arena_->bounds().holds(area);
  if (is_free) for_each_box_in(area, [&](const Box& /*box*/) { is_free = false; }, counting);
  return is_free;
}

bool Obstacles::is_walkable(Vec from, Vec to, Fixed radius) const {
  const Fixed half = arena_->up_to_lattice(radius);
  bool is_free = true;
  const auto test = [&](const Box& box) {
    // The places of a centre whose body would overlap the box, and not just touch it.
    const Box closed{box.low - Vec{half, half} + Vec{{1}, {1}}, box.high + Vec{half, half}};
    is_free = is_free && (closed.holds(from) || !entry_into(closed, from, to - from));
  };
  for_each_box_in(Box::around(from, to, half), test, Counting::standing);
  return is_free;
}

Vec Obstacles::slide(Vec from, Vec step, Fixed radius) const {
  const Vec to = arena_->confined(from + step, radius);
  if (!has_blockers() && arena_->low_walls().empty() &&
      arena_->is_far_from_walls(from, to - from, arena_->up_to_lattice(radius)))
    return to;

  for (const auto axis : {&Vec::x, &Vec::y}) {
    Fixed way = to.*axis - from.*axis;
    const Box body = arena_->footprint(from, radius);
    Box swept = body;
    Fixed& front = way > Fixed{} ? swept.high.*axis : swept.low.*axis;
    front = front + way;
    for_each_box_in(swept, [&](const Box& box) {
      if (box.low.*axis >= body.high.*axis) way = std::min(way, box.low.*axis - body.high.*axis);
      if (box.high.*axis <= body.low.*axis) way = std::max(way, box.high.*axis - body.low.*axis);
    });
    from.*axis = from.*axis + way;
  }
  return from;
}

std::optional<Obstruction> Obstacles::cast(Vec from, Vec to, Side side) const {
  const std::optional<Stop> wall = arena_->cast(from, to);
  const auto blocked = cast_at_blockers(
      from, to, [side](const Blocker& blocker) { return blocker.stops_bullets_of(side); });
  if (!wall || (blocked && blocked->stop.moment < wall->moment)) return blocked;
  return Obstruction{*wall};
}

bool Obstacles::is_hidden(Vec from, Vec to, Side side) const {
  const auto hides = [&](const Blocker& blocker) {
    return blocker.stops_bullets_of(side) && !blocker.box.holds(from) && !blocker.box.holds(to);
  };
  return cast_at_blockers(from, to, hides).has_value();
}

Vec Obstacles::pushed_out(Vec position, Fixed radius, EntityId own) const {
  const Box body = arena_->footprint(position, radius);
  std::array<Vec, 4> ways{};
  for_each_blocker_in(body, [&](const Blocker& blocker) {
    if (!blocker.blocks.bodies || blocker.id == own) return;
    ways[0].x = std::max(ways[0].x, blocker.box.high.x - body.low.x);
    ways[1].x = std::min(ways[1].x, blocker.box.low.x - body.high.x);
    ways[2].y = std::max(ways[2].y, blocker.box.high.y - body.low.y);
    ways[3].y = std::min(ways[3].y, blocker.box.low.y - body.high.y);
  });
  std::optional<Vec> shortest;
  for (const Vec way : ways) {
    if (way != Vec{} && (!shortest || dot(way, way) < dot(*shortest, *shortest)) &&
        slide(position, way, radius) == position + way)
      shortest = way;
  }
  return position + shortest.value_or(Vec{});
}

}  // namespace volley

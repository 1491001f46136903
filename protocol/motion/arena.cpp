#include "protocol/motion/arena.hpp"

#include <array>

namespace volley {
namespace {

constexpr std::array axes{&Vec::x, &Vec::y};

// An exact fraction of a segment's length.
struct Fraction {
  std::int64_t over = 0;
  std::int64_t under = 1;

  friend bool operator<(Fraction a, Fraction b) { return a.over * b.under < b.over * a.under; }
};

// Returns where the segment enters the box, or `nullopt`. Faces lie half a raw step before the
// box's bounds, so boxes that touch leave no crack between them, and no point is ever on a face.
std::optional<Fraction> entry_into(const Box& box, Vec from, Vec step) {
  Fraction entry{0, 1};
  Fraction exit{1, 1};
  for (const auto axis : axes) {
    const std::int64_t low = 2 * (std::int64_t{(box.low.*axis).raw} - (from.*axis).raw) - 1;
    const std::int64_t high = 2 * (std::int64_t{(box.high.*axis).raw} - (from.*axis).raw) - 1;
    const std::int64_t way = 2 * std::int64_t{(step.*axis).raw};
    if (way == 0) {
      if (low > 0 || high < 0) return std::nullopt;
      continue;
    }
    entry = std::max(entry, way > 0 ? Fraction{low, way} : Fraction{-high, -way});
    exit = std::min(exit, way > 0 ? Fraction{high, way} : Fraction{-low, -way});
  }
  return exit < entry ? std::nullopt : std::optional(entry);
}

std::array<Box, 4> beyond_edges(Vec size) {
  const Fixed far{1 << 29};
  const Fixed back = Fixed{} - far;
  return {{{{back, back}, {{}, far}},
           {{back, back}, {far, {}}},
           {{size.x, back}, {far, far}},
           {{back, size.y}, {far, far}}}};
}

Fixed least_step_of(Fixed length) { return {std::clamp(length.raw, -1, 1)}; }

}  // namespace

Angle Stop::reflected(Angle angle) const {
  if (turns_x) angle = Angle::wrapped(Angle::half_turn) - angle;
  return turns_y ? Angle{} - angle : angle;
}

Arena::Arena(Vec size, std::vector<Box> walls) : size_(size) {
  const std::int32_t longest = std::max(size.x, size.y).raw;
  while ((longest - 1) >> lattice_shift_ > UINT16_MAX) ++lattice_shift_;

  std::erase_if(walls,
                [this](const Box& wall) { return wall.empty() || !wall.overlaps(bounds()); });
  for (Box& wall : walls) {
    wall = {snap_down(wall.low),
            {up_to_lattice(std::min(wall.high.x, size.x)),
             up_to_lattice(std::min(wall.high.y, size.y))}};
  }
  if (!walls.empty()) walls_ = std::make_shared<Walls>(size, std::move(walls));
}

Fixed Arena::up_to_lattice(Fixed length) const {
  return {(length.raw + (1 << lattice_shift_) - 1) >> lattice_shift_ << lattice_shift_};
}

Vec Arena::snap(Vec point) const {
  const Fixed half{1 << (lattice_shift_ - 1)};
  return snap_down(point + Vec{half, half});
}

Vec Arena::snap_down(Vec point) const {
  const auto snap_axis = [this](Fixed value, Fixed side) {
    return Fixed{std::clamp(value.raw, 0, side.raw - 1) >> lattice_shift_ << lattice_shift_};
  };
  return {snap_axis(point.x, size_.x), snap_axis(point.y, size_.y)};
}

bool Arena::is_open(const Box& area) const {
  bool open = bounds().holds(area);
  if (open) for_each_wall_in(area, [&open](const Box& /*wall*/) { open = false; });
  return open;
}

// On the lattice, like the walls, so that snapping a body never pushes it into one.
Box Arena::footprint(Vec position, Fixed radius) const {
  const Vec half{up_to_lattice(radius), up_to_lattice(radius)};
  return {position - half, position + half};
}

std::optional<Stop> Arena::cast_to_edge(Vec from, Vec to) const { return cast(from, to, nullptr); }

std::optional<Stop> Arena::cast(Vec from, Vec to, const Walls* walls) const {
  const Vec step = to - from;
  std::optional<Fraction> first;
  const auto meet = [&](const Box& box) {
    const auto entry = entry_into(box, from, step);
    if (entry && (!first || *entry < *first)) first = entry;
  };
  if (!bounds().holds(to)) std::ranges::for_each(beyond_edges(size_), meet);
  if (walls != nullptr) walls->for_each_in(Box::around(from, to), meet);
  if (!first) return std::nullopt;

  const auto blocks = [&](Vec at) { return walls != nullptr ? !is_open(at) : !bounds().holds(at); };
  Vec point = from + scaled(step, first->over, first->under);
  // Rounding can put the point in a corner that the ray only just missed.
  if (blocks(point)) point = from;
  const bool x_blocked = blocks(point + Vec{least_step_of(step.x), {}});
  const bool y_blocked = blocks(point + Vec{{}, least_step_of(step.y)});
  return Stop{.point = point,
              .moment = static_cast<Moment>(first->over * whole_tick / first->under),
              .turns_x = x_blocked || !y_blocked,
              .turns_y = y_blocked || !x_blocked};
}

bool Arena::can_see(Vec from, Vec to) const {
  if (is_far_from_walls(from, to - from)) return true;
  bool blocked = false;
  walls_->for_each_in(Box::around(from, to), [&](const Box& wall) {
    blocked = blocked || entry_into(wall, from, to - from).has_value();
  });
  return !blocked || !is_open(from);
}

Vec Arena::slide(Vec from, Vec step, Fixed radius) const {
  const Vec to{std::clamp(from.x + step.x, radius, size_.x - radius),
               std::clamp(from.y + step.y, radius, size_.y - radius)};
  if (is_far_from_walls(from, to - from, up_to_lattice(radius))) return to;

  for (const auto axis : axes) {
    Fixed way = to.*axis - from.*axis;
    const Box body = footprint(from, radius);
    Box swept = body;
    Fixed& front = way > Fixed{} ? swept.high.*axis : swept.low.*axis;
    front = front + way;
    // A wall that the body already overlaps does not block it.
    walls_->for_each_in(swept, [&](const Box& wall) {
      if (wall.low.*axis >= body.high.*axis) way = std::min(way, wall.low.*axis - body.high.*axis);
      if (wall.high.*axis <= body.low.*axis) way = std::max(way, wall.high.*axis - body.low.*axis);
    });
    from.*axis = from.*axis + way;
  }
  return from;
}

}  // namespace volley

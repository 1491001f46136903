// Exact tests of a line segment against boxes.
#pragma once

#include <algorithm>
#include <optional>

#include "protocol/motion/angle.hpp"
#include "protocol/motion/geometry.hpp"

namespace volley {

/// Where a moving point hits a wall, an edge or a blocker. `turns_x` and `turns_y` say which
/// components of its velocity a bounce reverses.
struct Stop {
  Vec point;  // The last point before the obstacle.
  Moment moment = 0;
  bool turns_x = false;
  bool turns_y = false;

  [[nodiscard]] Angle reflected(Angle angle) const {
    if (turns_x) angle = Angle::wrapped(Angle::half_turn) - angle;
    return turns_y ? Angle{} - angle : angle;
  }
};

/// An exact fraction of a segment's length.
struct Fraction {
  std::int64_t over = 0;
  std::int64_t under = 1;

  [[nodiscard]] Moment moment() const { return static_cast<Moment>(over * whole_tick / under); }

  friend bool operator<(Fraction a, Fraction b) { return a.over * b.under < b.over * a.under; }
};

/// Returns where the segment enters the box, or `nullopt`. Faces lie half a raw step before the
/// box's bounds, so boxes that touch leave no crack between them, and no point is ever on a face.
[[nodiscard]] inline std::optional<Fraction> entry_into(const Box& box, Vec from, Vec step) {
  Fraction entry{0, 1};
  Fraction exit{1, 1};
  for (const auto axis : {&Vec::x, &Vec::y}) {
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

/// Returns the stop of a segment that meets an obstacle at `entry`. `is_solid(point)` says whether
/// a point is in one.
template <class IsSolid>
[[nodiscard]] Stop stop_at(Fraction entry, Vec from, Vec step, IsSolid is_solid) {
  const auto least_step_of = [](Fixed length) { return Fixed{std::clamp(length.raw, -1, 1)}; };
  Vec point = from + scaled(step, entry.over, entry.under);
  // Rounding can put the point in a corner that the ray only just missed.
  if (is_solid(point)) point = from;
  const bool x_blocked = is_solid(point + Vec{least_step_of(step.x), {}});
  const bool y_blocked = is_solid(point + Vec{{}, least_step_of(step.y)});
  return {.point = point,
          .moment = entry.moment(),
          .turns_x = x_blocked || !y_blocked,
          .turns_y = y_blocked || !x_blocked};
}

}  // namespace volley

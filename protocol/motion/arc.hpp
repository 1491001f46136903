// A steady turn, in closed form. The path is a polygon whose corners lie on the circle, so that
// between two corners a bullet costs no more than a straight one.
#pragma once

#include "protocol/motion/angle.hpp"

namespace volley {

/// A part of a path that is covered in equal steps.
struct Stretch {
  Vec from;
  Vec step;
  std::int32_t ticks = 0;
};

struct Arc {
  struct Corner {
    std::int32_t ticks = 0;
    Vec place;  // Relative to the arc's start.
  };

  Fixed speed;
  Angle angle;    // Of the tangent at the start.
  TurnRate turn;  // Not 0.

  /// The ticks from one corner to the next. No side is over 0.4 units from the circle, unless it
  /// takes only one tick.
  [[nodiscard]] std::int32_t side_ticks() const;
  /// The stretch up to the next corner, relative to the arc's start.
  [[nodiscard]] Stretch stretch_after(std::int32_t ticks) const {
    Corner start;
    return stretch_after(ticks, start);
  }
  /// The same, in half the time if it starts from `known`, which is any corner of this arc. `known`
  /// becomes the stretch's end.
  [[nodiscard]] Stretch stretch_after(std::int32_t ticks, Corner& known) const;

 private:
  [[nodiscard]] Vec on_circle(std::int32_t ticks) const;
};

}  // namespace volley

// The outline of an entity: a circle or a box.
#pragma once

#include "protocol/motion/geometry.hpp"

namespace volley {

/// All points within `radius` of a box around the origin. A circle has no `half`, and a box no
/// `radius`.
struct Shape {
  Fixed radius;
  Vec half;

  [[nodiscard]] constexpr Shape grown(Fixed margin) const { return {radius + margin, half}; }
  /// How far it extends along either axis.
  [[nodiscard]] constexpr Fixed reach() const { return radius + std::max(half.x, half.y); }

  /// Whether it touches another whose centre is `offset` from its own.
  [[nodiscard]] constexpr bool touches(const Shape& other, Vec offset) const {
    const Vec gap{std::max(magnitude(offset.x) - half.x - other.half.x, Fixed{}),
                  std::max(magnitude(offset.y) - half.y - other.half.y, Fixed{})};
    return is_within(gap, radius + other.radius);
  }
};

}  // namespace volley

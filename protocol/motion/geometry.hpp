// Boxes, distances and ratios in fixed point.
#pragma once

#include <algorithm>

#include "protocol/motion/fixed.hpp"

namespace volley {

/// A time within a tick, from 0 at its start to `whole_tick` at its end.
using Moment = std::int32_t;
constexpr Moment whole_tick = 1 << 16;

/// An axis-aligned box that includes `low` and excludes `high`.
struct Box {
  Vec low;
  Vec high;

  /// The smallest box that contains both points, grown by `margin`.
  [[nodiscard]] static constexpr Box around(Vec a, Vec b, Fixed margin = {}) {
    const Fixed past = margin + Fixed{1};
    return {{std::min(a.x, b.x) - margin, std::min(a.y, b.y) - margin},
            {std::max(a.x, b.x) + past, std::max(a.y, b.y) + past}};
  }

  /// The smallest box that contains this box and the point.
  [[nodiscard]] constexpr Box with(Vec point) const {
    return {{std::min(low.x, point.x), std::min(low.y, point.y)},
            {std::max(high.x, point.x + Fixed{1}), std::max(high.y, point.y + Fixed{1})}};
  }
  [[nodiscard]] constexpr Box grown(Fixed margin) const {
    return {low - Vec{margin, margin}, high + Vec{margin, margin}};
  }

  [[nodiscard]] constexpr bool empty() const { return low.x >= high.x || low.y >= high.y; }
  [[nodiscard]] constexpr bool holds(Vec point) const {
    return point.x >= low.x && point.x < high.x && point.y >= low.y && point.y < high.y;
  }
  [[nodiscard]] constexpr bool holds(const Box& other) const {
    return other.low.x >= low.x && other.high.x <= high.x && other.low.y >= low.y &&
           other.high.y <= high.y;
  }
  [[nodiscard]] constexpr bool overlaps(const Box& other) const {
    return other.low.x < high.x && other.high.x > low.x && other.low.y < high.y &&
           other.high.y > low.y;
  }

  friend constexpr bool operator==(const Box&, const Box&) = default;
};

[[nodiscard]] constexpr Fixed magnitude(Fixed length) {
  return {length.raw < 0 ? -length.raw : length.raw};
}

[[nodiscard]] constexpr std::int64_t dot(Vec a, Vec b) {
  return std::int64_t{a.x.raw} * b.x.raw + std::int64_t{a.y.raw} * b.y.raw;
}

[[nodiscard]] constexpr std::int64_t squared(Fixed length) {
  return std::int64_t{length.raw} * length.raw;
}

[[nodiscard]] constexpr bool is_within(Vec offset, Fixed distance) {
  return dot(offset, offset) <= squared(distance);
}

// Only the server needs 128-bit integers, and not every client's compiler has them.
#ifdef __SIZEOF_INT128__
__extension__ using Wide = __int128;
/// Rounded down.
[[nodiscard]] std::int64_t square_root(Wide square);
#endif

/// Rounded down.
[[nodiscard]] Fixed length_of(Vec vec);

/// `vec` times `over / under`, rounded towards zero.
[[nodiscard]] constexpr Vec scaled(Vec vec, std::int64_t over, std::int64_t under) {
  return {{static_cast<std::int32_t>(vec.x.raw * over / under)},
          {static_cast<std::int32_t>(vec.y.raw * over / under)}};
}

/// `vec`, shortened to `most` if it is longer.
[[nodiscard]] Vec limited(Vec vec, Fixed most);

}  // namespace volley

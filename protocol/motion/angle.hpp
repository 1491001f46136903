// Directions, and trigonometry in integers.
#pragma once

#include <cstdint>

#include "protocol/motion/fixed.hpp"

namespace volley {

/// A direction in 65536ths of a turn, from +x towards +y.
struct Angle {
  static constexpr std::int32_t full_turn = 1 << 16;

  std::uint16_t raw = 0;

  [[nodiscard]] static constexpr Angle degrees(std::int32_t whole) {
    return {static_cast<std::uint16_t>(std::int64_t{whole} * full_turn / 360)};
  }

  friend constexpr bool operator==(Angle, Angle) = default;
  friend constexpr Angle operator+(Angle a, Angle b) {
    return {static_cast<std::uint16_t>(a.raw + b.raw)};
  }
};

/// The vector of the given length and direction, rounded alike in all four quadrants.
[[nodiscard]] Vec polar(Fixed length, Angle direction);

}  // namespace volley

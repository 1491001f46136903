// Directions, and trigonometry in integers.
#pragma once

#include <cstdint>

#include "protocol/motion/fixed.hpp"

namespace volley {

/// A direction in 65536ths of a turn, from +x towards +y.
struct Angle {
  static constexpr std::int32_t full_turn = 1 << 16;
  static constexpr std::int32_t half_turn = full_turn / 2;

  std::uint16_t raw = 0;

  /// Makes an angle from any count of 65536ths, modulo a full turn.
  [[nodiscard]] static constexpr Angle wrapped(std::int64_t count) {
    return {static_cast<std::uint16_t>(count)};
  }
  [[nodiscard]] static constexpr Angle degrees(std::int32_t whole) {
    return wrapped(std::int64_t{whole} * full_turn / 360);
  }

  /// The angle as a signed rotation of at most half a turn.
  [[nodiscard]] constexpr std::int32_t as_turn() const { return static_cast<std::int16_t>(raw); }

  friend constexpr bool operator==(Angle, Angle) = default;
  friend constexpr Angle operator+(Angle a, Angle b) { return wrapped(a.raw + b.raw); }
  friend constexpr Angle operator-(Angle a, Angle b) { return wrapped(a.raw - b.raw); }
};

/// The high byte of an aim angle, which is all of it that clients are sent.
using Facing = std::uint8_t;

[[nodiscard]] constexpr Facing facing_of(Angle aim) { return static_cast<Facing>(aim.raw >> 8); }
[[nodiscard]] constexpr Angle angle_of(Facing facing) { return Angle::wrapped(facing << 8); }

/// Angular speed per tick, in 256ths of an Angle's unit.
struct TurnRate {
  static constexpr int fraction_bits = 8;
  static constexpr std::int32_t most = Angle::half_turn << fraction_bits;

  std::int32_t raw = 0;

  [[nodiscard]] constexpr std::int64_t over(std::int32_t ticks) const {
    return std::int64_t{raw} * ticks >> fraction_bits;
  }
  friend constexpr bool operator==(TurnRate, TurnRate) = default;
};

[[nodiscard]] Fixed times_sine(Fixed length, Angle angle);

/// The sine, times 2^30, of an angle in 2^32ths of a turn.
[[nodiscard]] std::int64_t fine_sine(std::uint32_t angle);

/// The vector of the given length and direction, rounded alike in all four quadrants.
[[nodiscard]] Vec polar(Fixed length, Angle direction);

/// Returns the vector's direction, to within one unit of an Angle, or 0 for the zero vector.
[[nodiscard]] Angle direction_of(Vec vec);

}  // namespace volley

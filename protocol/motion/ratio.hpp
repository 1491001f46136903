// A fixed-point multiplier, for modifiers of speed, fire rate and damage.
#pragma once

#include <algorithm>
#include <cstdint>

#include "protocol/motion/limits.hpp"

namespace volley {

/// In 4096ths.
struct Ratio {
  static constexpr std::int32_t one = 1 << 12;
  static constexpr std::int32_t most = 100;

  std::int32_t raw = one;

  /// Returns `value` times this ratio, rounded to the nearest integer and capped at `limit`.
  template <class Integer>
  [[nodiscard]] constexpr Integer of(Integer value, Integer limit) const {
    return static_cast<Integer>(
        std::min<std::int64_t>((std::int64_t{value} * raw + one / 2) / one, limit));
  }
  [[nodiscard]] constexpr std::uint16_t of_damage(std::uint16_t damage) const {
    return of<std::uint16_t>(damage, UINT16_MAX);
  }
  [[nodiscard]] constexpr Fixed of_speed(Fixed speed) const {
    return {of(speed.raw, max_speed.raw)};
  }

  friend constexpr Ratio operator*(Ratio a, Ratio b) { return {a.of(b.raw, most * one)}; }
  friend constexpr bool operator==(Ratio, Ratio) = default;
};

}  // namespace volley

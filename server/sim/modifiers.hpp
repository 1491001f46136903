// Changes to a player's or an enemy's stats.
#pragma once

#include <algorithm>
#include <cstdint>

#include "protocol/motion/limits.hpp"

namespace volley::sim {

using Health = std::uint16_t;

/// A factor, in 4096ths.
struct Ratio {
  static constexpr std::int32_t one = 1 << 12;
  static constexpr std::int32_t most = 100;

  std::int32_t raw = one;

  /// Rounded to the nearest, and at most `limit`.
  template <class Integer>
  [[nodiscard]] constexpr Integer of(Integer value, Integer limit) const {
    return static_cast<Integer>(
        std::min<std::int64_t>((std::int64_t{value} * raw + one / 2) / one, limit));
  }
  [[nodiscard]] constexpr Health of_damage(Health damage) const {
    return of<Health>(damage, UINT16_MAX);
  }
  [[nodiscard]] constexpr Fixed of_speed(Fixed speed) const {
    return {of(speed.raw, max_speed.raw)};
  }

  friend constexpr Ratio operator*(Ratio a, Ratio b) { return {a.of(b.raw, most * one)}; }
  friend constexpr bool operator==(Ratio, Ratio) = default;
};

struct Modifiers {
  static constexpr std::int32_t max_caps = 1'000'000;

  Ratio damage;
  Ratio rate;
  Ratio speed;
  std::int32_t pellets = 0;  // Added to each shot.
  std::int32_t caps = 0;     // Added to both caps of a player's pool.

  /// Factors multiply, and counts add up.
  [[nodiscard]] constexpr Modifiers with(const Modifiers& other) const {
    return {damage * other.damage, rate * other.rate, speed * other.speed,
            std::clamp(pellets + other.pellets, -max_pellets, max_pellets),
            std::clamp(caps + other.caps, -max_caps, max_caps)};
  }

  friend constexpr bool operator==(const Modifiers&, const Modifiers&) = default;
};

}  // namespace volley::sim

// Changes to an entity's stats.
#pragma once

#include <algorithm>
#include <cstdint>

#include "protocol/motion/ratio.hpp"

namespace volley::sim {

using Health = std::uint16_t;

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

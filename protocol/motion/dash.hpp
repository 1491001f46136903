// The timing of a dash: a burst of speed in a fixed direction, with a spell of invulnerability.
#pragma once

#include <algorithm>

#include "protocol/motion/intent.hpp"

namespace volley {

/// Each duration counts from the start of the dash.
struct DashRules {
  Fixed speed;  // Per tick.
  std::int32_t ticks = 0;
  std::int32_t invulnerable_ticks = 0;
  std::int32_t cooldown_ticks = 0;
};

/// A player's dash timers. Each includes the current tick.
struct Dash {
  std::int32_t ticks_left = 0;
  std::int32_t invulnerable_ticks_left = 0;
  std::int32_t cooldown_ticks_left = 0;
  Angle heading;

  [[nodiscard]] constexpr bool moving() const { return ticks_left > 0; }
  [[nodiscard]] constexpr bool invulnerable() const { return invulnerable_ticks_left > 0; }

  /// Call as a tick starts. A player who is standing still dashes towards their aim.
  constexpr void advance(const DashRules& rules, const Intent& intent) {
    for (std::int32_t* left : {&ticks_left, &invulnerable_ticks_left, &cooldown_ticks_left}) {
      *left = std::max(*left - 1, 0);
    }
    if (!intent.holds(dash_button) || moving() || cooldown_ticks_left > 0) return;
    *this = {rules.ticks, rules.invulnerable_ticks, rules.cooldown_ticks,
             intent.throttle > 0 ? intent.heading : intent.aim};
  }

  friend constexpr bool operator==(const Dash&, const Dash&) = default;
};

}  // namespace volley

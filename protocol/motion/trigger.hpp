// Fire timing without rounding, at rates below and above the tick rate.
#pragma once

#include <algorithm>
#include <cstdint>

namespace volley {

/// `shots` shots in every `ticks` ticks.
struct FireRate {
  /// The limit on both `shots` and `ticks`, so that their sum fits in 32 bits.
  static constexpr std::int32_t max_shots = 1'000'000'000;

  std::int32_t shots = 1;
  std::int32_t ticks = 1;
};

/// A weapon's cooldown timer.
struct Trigger {
  /// Time until the next shot. One tick is `rate.shots` of these units.
  std::int32_t cooldown = 0;

  /// Whether the weapon would fire in this tick if its button were held.
  [[nodiscard]] constexpr bool is_ready(FireRate rate) const { return cooldown < rate.shots; }

  /// Runs one tick and returns the shots that fall in it, up to `most`. Idle time is not saved up.
  constexpr int advance(FireRate rate, int most) {
    int shots = 0;
    for (; shots < most && is_ready(rate); cooldown += rate.ticks) ++shots;
    cooldown = std::max(0, cooldown - rate.shots);
    return shots;
  }
};

}  // namespace volley

// Fire timing without rounding, at rates below and above the tick rate.
#pragma once

#include <algorithm>
#include <cstdint>

namespace volley {

/// `shots` shots in every `ticks` ticks.
struct FireRate {
  std::int32_t shots = 1;
  std::int32_t ticks = 1;

  [[nodiscard]] constexpr std::int32_t most_shots_per_tick() const {
    return (shots + ticks - 1) / ticks;
  }
};

struct Trigger {
  /// Time until the next shot, in units of which a tick has `rate.shots`.
  std::int32_t cooldown = 0;

  /// Runs one tick and returns the shots that fall in it. Idle time is not saved up.
  constexpr int advance(FireRate rate, bool held) {
    int shots = 0;
    for (; held && cooldown < rate.shots; cooldown += rate.ticks) ++shots;
    cooldown = std::max(0, cooldown - rate.shots);
    return shots;
  }
};

}  // namespace volley

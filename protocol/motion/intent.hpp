// An intent: a player's input for one tick, which is a client's only influence on the simulation.
#pragma once

#include <cstdint>

#include "protocol/motion/angle.hpp"

namespace volley {

/// Every value of every field is a legal intent, so there is nothing to validate or to cheat with.
struct Intent {
  static constexpr std::uint8_t full_throttle = 255;
  static constexpr std::uint8_t full_reach = 255;

  Angle heading;
  Angle aim;
  std::uint8_t throttle = 0;
  bool fire = false;
  bool alt_fire = false;
  bool dash = false;
  /// How far a lob goes, in 255ths of its range.
  std::uint8_t reach = full_reach;
  /// For lag compensation: how many ticks in the past the player sees targets. The game limits it.
  std::uint8_t rewind_ticks = 0;

  [[nodiscard]] constexpr bool shoots() const { return fire || alt_fire; }

  friend bool operator==(const Intent&, const Intent&) = default;
};

}  // namespace volley

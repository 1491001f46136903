// An intent: a player's input for one tick, which is a client's only influence on the simulation.
#pragma once

#include <cstdint>

#include "protocol/motion/angle.hpp"

namespace volley {

/// A bit for each button. A game names those after the first three.
using Buttons = std::uint8_t;
constexpr int max_buttons = 8;
constexpr Buttons fire_button = 1;
constexpr Buttons alt_fire_button = 2;
constexpr Buttons dash_button = 4;

/// Every value of every field is a legal intent, so there is nothing to validate or to cheat with.
struct Intent {
  static constexpr std::uint8_t full_throttle = 255;
  static constexpr std::uint8_t full_reach = 255;

  Angle heading;
  Angle aim;
  std::uint8_t throttle = 0;
  Buttons buttons = 0;
  /// How far a lob goes, in 255ths of its range.
  std::uint8_t reach = full_reach;
  /// For lag compensation: how many ticks in the past the player sees targets. The game limits it.
  std::uint8_t rewind_ticks = 0;
  /// Only the server sets it, when no input has come for a while. No button is down, but none
  /// counts as let go.
  bool is_missing = false;

  [[nodiscard]] constexpr bool holds(Buttons any) const { return (buttons & any) != 0; }

  friend bool operator==(const Intent&, const Intent&) = default;
};

}  // namespace volley

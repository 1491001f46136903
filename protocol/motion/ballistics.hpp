// How a kind of bullet flies: the parameters from which server and client both compute its path.
#pragma once

#include <algorithm>
#include <vector>

#include "protocol/motion/angle.hpp"
#include "protocol/motion/limits.hpp"

namespace volley {

/// The values are on the wire.
enum class Movement : std::uint8_t {
  straight,
  accelerate,
  wave,
  lob,      // Straight, and over the walls.
  steered,  // The server decides each move, and corrects the clients.
  orbit,
  cone,
  curve,
};

/// Whether a formula gives the whole flight, bounces included, so that clients need no updates.
[[nodiscard]] constexpr bool is_closed_form(Movement movement) {
  return movement <= Movement::lob || movement == Movement::curve;
}
/// Whether the bullet's position is relative to its owner's.
[[nodiscard]] constexpr bool is_attached(Movement movement) {
  return movement == Movement::orbit || movement == Movement::cone;
}
/// Whether a course may give the bullet a turn rate and a speed of its own.
[[nodiscard]] constexpr bool is_free(Movement movement) {
  return movement == Movement::straight || movement == Movement::curve;
}

/// A beam is a bullet that flies its whole way in one tick. The values are on the wire.
enum class Beam : std::uint8_t { none, to_first_target, through_targets };

/// One phase of a flight. Speeds are per tick.
struct Motion {
  Movement movement = Movement::straight;
  std::int32_t from_age = 0;
  Fixed speed;
  Fixed radius;
  /// The most bounces off walls and edges, counted over the bullet's whole life.
  std::uint8_t bounces = 0;

  Fixed final_speed;              // For `accelerate`.
  std::int32_t period_ticks = 1;  // The time that `accelerate` takes, or one swing of `wave`.
  Fixed extent;                   // A wave's amplitude, a lob's height, an orbit's or cone's reach.
  Fixed blade;                    // How far an orbit's sword extends back towards its owner.
  TurnRate turn;                  // For `orbit` and `curve`.
  Angle arc;                      // For `cone`.
  Beam beam = Beam::none;

  // What happens as the phase begins.
  Angle turn_by;
  bool is_aimed = false;     // See `Aim`.
  bool keeps_speed = false;  // See `SpeedSpan`.

  /// The speed after this many ticks of the phase.
  [[nodiscard]] Fixed speed_after(std::int32_t ticks) const {
    if (movement != Movement::accelerate) return speed;
    const std::int64_t gain = (final_speed - speed).raw;
    return speed +
           Fixed{static_cast<std::int32_t>(gain * std::min(ticks, period_ticks) / period_ticks)};
  }

  friend bool operator==(const Motion&, const Motion&) = default;
};

struct Ballistics {
  /// Sorted by `from_age`, which is 0 for the first.
  std::vector<Motion> phases{{}};
  std::int32_t lifetime_ticks = 1;

  [[nodiscard]] std::size_t phase_at(std::int32_t age) const {
    std::size_t phase = phases.size() - 1;
    while (phases[phase].from_age > age) --phase;
    return phase;
  }
  /// The age at which the phase gives way to the next, or the life ends.
  [[nodiscard]] std::int32_t end_of(std::size_t phase) const {
    return phase + 1 < phases.size() ? phases[phase + 1].from_age : lifetime_ticks;
  }

  friend bool operator==(const Ballistics&, const Ballistics&) = default;
};

}  // namespace volley

// A launch: the state from which a client computes a new bullet's flight.
#pragma once

#include "protocol/motion/drift.hpp"
#include "protocol/motion/fan.hpp"
#include "protocol/motion/intent.hpp"
#include "protocol/motion/limits.hpp"
#include "protocol/motion/serial.hpp"

namespace volley {

/// A speed in place of the kind's, in two bytes.
struct LaunchSpeed {
  std::uint16_t code = 0;  // 0 for none, or else 1 plus the steps of a `drift_speed`.

  [[nodiscard]] static constexpr LaunchSpeed of(Fixed speed) {
    return {static_cast<std::uint16_t>((drift_speed(speed).raw >> drift_speed_shift) + 1)};
  }
  [[nodiscard]] constexpr bool is_set() const { return code != 0; }
  [[nodiscard]] constexpr Fixed value_or(Fixed usual) const {
    return is_set() ? Fixed{(code - 1) << drift_speed_shift} : usual;
  }

  friend bool operator==(LaunchSpeed, LaunchSpeed) = default;
};

struct Launch {
  LifeId id;
  Tick tick;
  Vec origin;  // On the arena's lattice.
  Angle angle;
  BulletKindIndex kind = 0;
  Seat seat = 0;
  /// See `Intent::reach`. Less than full only for a lob.
  std::uint8_t reach = Intent::full_reach;
  /// The bullet's index in `fan`, if the shot has several pellets, which have consecutive ids. A
  /// single bullet leaves both fields at their defaults.
  std::uint8_t pellet = 0;
  Fan fan;
  LaunchSpeed speed;

  friend bool operator==(const Launch&, const Launch&) = default;
};

}  // namespace volley

// A launch: the state from which a client computes a new bullet's flight.
#pragma once

#include "protocol/motion/fan.hpp"
#include "protocol/motion/intent.hpp"
#include "protocol/motion/limits.hpp"
#include "protocol/motion/serial.hpp"

namespace volley {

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

  friend bool operator==(const Launch&, const Launch&) = default;
};

}  // namespace volley

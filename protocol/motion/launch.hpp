// All that a client is told of a new bullet.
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
  /// Less than full only for a lob.
  std::uint8_t reach = Intent::full_reach;
  /// For one of several pellets, which have consecutive ids. A lone bullet leaves both as they are.
  std::uint8_t pellet = 0;
  Fan fan;

  friend bool operator==(const Launch&, const Launch&) = default;
};

}  // namespace volley

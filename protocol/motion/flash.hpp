// A flash: an instantaneous effect, either a beam or a blast, that is sent for clients to draw.
#pragma once

#include "protocol/motion/limits.hpp"
#include "protocol/motion/serial.hpp"

namespace volley {

struct Flash {
  enum class Shape : std::uint8_t { beam, blast };

  /// A flash older than this is no longer sent.
  static constexpr std::int32_t max_age_ticks = 127;

  Tick tick;
  /// Both on the arena's lattice. For a blast, `to.x` is the radius.
  Vec from;
  Vec to;
  /// Distinguishes the flashes of one tick.
  std::uint16_t number = 0;
  BulletKindIndex kind = 0;  // The kind of the bullet that caused the flash.
  Shape shape = Shape::beam;

  friend bool operator==(const Flash&, const Flash&) = default;
};

}  // namespace volley

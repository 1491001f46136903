// Something that is over in an instant, for clients to draw.
#pragma once

#include "protocol/motion/limits.hpp"
#include "protocol/motion/serial.hpp"

namespace volley {

struct Flash {
  enum class Shape : std::uint8_t { beam, blast };

  /// It is not worth telling once it is older than this.
  static constexpr std::int32_t max_age_ticks = 127;

  Tick tick;
  /// Both on the arena's lattice. For a blast, `to.x` is the radius.
  Vec from;
  Vec to;
  /// Tells apart those of one tick.
  std::uint16_t number = 0;
  BulletKindIndex kind = 0;  // Of the bullet that caused it.
  Shape shape = Shape::beam;

  friend bool operator==(const Flash&, const Flash&) = default;
};

}  // namespace volley

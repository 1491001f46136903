// A time between two ticks, for drawing at any frame rate.
#pragma once

#include "protocol/motion/geometry.hpp"
#include "protocol/motion/serial.hpp"

namespace volley::client {

struct Instant {
  Tick tick;
  Moment moment = 0;  // Of the way to the next.

  /// How long after that tick this is, in `whole_tick`s of a tick.
  [[nodiscard]] std::int64_t since(Tick earlier) const {
    return std::int64_t{tick - earlier} * whole_tick + moment;
  }
};

/// The point that is `part` of `whole` of the way.
[[nodiscard]] inline Vec between(Vec from, Vec to, std::int64_t part,
                                 std::int64_t whole = whole_tick) {
  return from + scaled(to - from, part, whole);
}

}  // namespace volley::client

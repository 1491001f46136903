// A time between two ticks, for drawing at any frame rate.
#pragma once

#include "protocol/motion/geometry.hpp"
#include "protocol/motion/serial.hpp"

namespace volley::client {

struct Instant {
  Tick tick;
  Moment moment = 0;  // The fraction of the way to the next tick.

  /// The time since `earlier`, in units of 1 / `whole_tick` of a tick.
  [[nodiscard]] std::int64_t since(Tick earlier) const {
    return std::int64_t{tick - earlier} * whole_tick + moment;
  }

  /// How much of a change that takes one tick has happened, rounded towards zero. It stays within
  /// 32 bits, so that a loop over many can use vector instructions.
  [[nodiscard]] std::int32_t part_of(std::int32_t change) const {
    static_assert(whole_tick == 1 << 16);
    const std::uint32_t low =
        (static_cast<std::uint32_t>(change) & 0xffff) * moment + (change < 0 ? 0xffff : 0);
    return (change >> 16) * moment + static_cast<std::int32_t>(low >> 16);
  }
};

/// Interpolates linearly, `part / whole` of the way from `from` to `to`.
[[nodiscard]] inline Vec between(Vec from, Vec to, std::int64_t part,
                                 std::int64_t whole = whole_tick) {
  return from + scaled(to - from, part, whole);
}

}  // namespace volley::client

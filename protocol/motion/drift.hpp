// Dead reckoning ("drift"): a client assumes that an object with no closed-form path keeps its
// heading and speed.
#pragma once

#include <bit>

#include "protocol/motion/arena.hpp"
#include "protocol/motion/limits.hpp"
#include "protocol/motion/serial.hpp"

namespace volley {

/// A drift speed is sent in 14 bits, as 128ths of a unit per tick.
constexpr int drift_speed_shift = Fixed::fraction_bits - 7;
constexpr std::int32_t max_drift_speed_steps = (1 << 14) - 2;
/// The reserved speed value that marks a bullet at rest.
constexpr std::int32_t resting_speed_steps = max_drift_speed_steps + 1;

/// Rounds a speed to the wire's precision.
[[nodiscard]] constexpr Fixed drift_speed(Fixed speed) {
  const std::int32_t steps = (speed.raw + (1 << (drift_speed_shift - 1))) >> drift_speed_shift;
  return {std::min(steps, max_drift_speed_steps) << drift_speed_shift};
}

/// Extrapolates a position by `ticks`, ignoring walls and stopping at the arena's edges.
[[nodiscard]] inline Vec drifted(Vec origin, Vec velocity, std::int32_t ticks, const Arena& arena) {
  const auto along = [ticks](Fixed from, Fixed speed, Fixed side) {
    const std::int64_t to = from.raw + std::int64_t{speed.raw} * ticks;
    return Fixed{static_cast<std::int32_t>(std::clamp<std::int64_t>(to, 0, side.raw - 1))};
  };
  return {along(origin.x, velocity.x, arena.size().x), along(origin.y, velocity.y, arena.size().y)};
}

/// How many low bits of a lattice coordinate a moving entity's state may leave out.
[[nodiscard]] inline int coarse_bits(const Arena& arena, Fixed tolerance) {
  const auto half_points = static_cast<std::uint32_t>(tolerance.raw >> (arena.lattice_shift() + 2));
  return std::min(static_cast<int>(std::bit_width(half_points)), 4);
}

/// The replicated state of an entity that is no player.
struct EntityState {
  /// The heading is sent in this many bits.
  static constexpr int heading_bits = 10;
  /// A heading that needs only this many is cheaper in the compact form.
  static constexpr int coarse_heading_bits = 8;
  /// A moving entity's state is resent before it is older than this.
  static constexpr std::int32_t max_age_ticks = 255;

  EntityId id;
  Tick tick;
  Vec origin;  // On the arena's lattice.
  Fixed speed;
  Angle heading;
  std::uint16_t health = 0;
  EntityKindIndex kind = 0;
  Facing facing = 0;
  std::optional<std::uint8_t> ticks_since_teleport;  // As of `tick`, and only after a recent one.

  [[nodiscard]] static constexpr Angle nearest_heading(Angle angle, int bits = heading_bits) {
    const int dropped = 16 - bits;
    return Angle::wrapped((angle.raw + (1 << (dropped - 1))) >> dropped << dropped);
  }

  [[nodiscard]] Vec velocity() const { return polar(speed, heading); }

  friend bool operator==(const EntityState&, const EntityState&) = default;
};

}  // namespace volley

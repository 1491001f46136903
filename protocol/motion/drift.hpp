// What a client assumes of something that has no formula: that it keeps its heading and speed.
#pragma once

#include "protocol/motion/arena.hpp"
#include "protocol/motion/limits.hpp"
#include "protocol/motion/serial.hpp"

namespace volley {

/// The wire has such a speed in 14 bits, as 128ths of a unit a tick.
constexpr int drift_speed_shift = Fixed::fraction_bits - 7;
constexpr std::int32_t max_drift_speed_steps = (1 << 14) - 2;
/// In place of a speed, for a bullet at rest.
constexpr std::int32_t resting_speed_steps = max_drift_speed_steps + 1;

/// The nearest speed that the wire can name.
[[nodiscard]] constexpr Fixed drift_speed(Fixed speed) {
  const std::int32_t steps = (speed.raw + (1 << (drift_speed_shift - 1))) >> drift_speed_shift;
  return {std::min(steps, max_drift_speed_steps) << drift_speed_shift};
}

/// It ignores the walls, and stops at the edges.
[[nodiscard]] inline Vec drifted(Vec origin, Vec velocity, std::int32_t ticks, const Arena& arena) {
  const auto along = [ticks](Fixed from, Fixed speed, Fixed side) {
    const std::int64_t to = from.raw + std::int64_t{speed.raw} * ticks;
    return Fixed{static_cast<std::int32_t>(std::clamp<std::int64_t>(to, 0, side.raw - 1))};
  };
  return {along(origin.x, velocity.x, arena.size().x), along(origin.y, velocity.y, arena.size().y)};
}

/// All that a client is told of an enemy or a pickup.
struct EntityState {
  /// The wire has this many bits of the heading.
  static constexpr int heading_bits = 10;
  /// One that moves is told again before its state is older than this.
  static constexpr std::int32_t max_age_ticks = 255;

  EntityId id;
  Tick tick;
  Vec origin;  // On the arena's lattice.
  Fixed speed;
  Angle heading;
  std::uint16_t health = 0;
  EntityKindIndex kind = 0;
  Facing facing = 0;

  [[nodiscard]] static constexpr Angle nearest_heading(Angle angle) {
    constexpr int dropped = 16 - heading_bits;
    return Angle::wrapped((angle.raw + (1 << (dropped - 1))) >> dropped << dropped);
  }

  [[nodiscard]] Vec velocity() const { return polar(speed, heading); }

  friend bool operator==(const EntityState&, const EntityState&) = default;
};

}  // namespace volley

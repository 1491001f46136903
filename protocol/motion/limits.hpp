// The bounds within which both ends can describe and compute a game.
#pragma once

#include <cstdint>

#include "protocol/motion/fixed.hpp"

namespace volley {

using Seat = std::uint8_t;
using BulletKindIndex = std::uint8_t;

// The widths of the wire's records set these.
constexpr int max_seats = 128;
constexpr int max_bullet_kinds = 256;
constexpr std::int32_t max_lifetime_ticks = 4095;

constexpr int min_tick_rate = 10;
constexpr int max_tick_rate = 240;

/// Per tick. Keeps every product in the motion and collision code within its integer type.
constexpr Fixed max_speed = Fixed::units(2048);

}  // namespace volley

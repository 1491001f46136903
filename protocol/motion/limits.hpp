// The bounds within which both ends can describe and compute a game.
#pragma once

#include <cstdint>

#include "protocol/motion/fixed.hpp"

namespace volley {

using Seat = std::uint8_t;
using Team = std::uint8_t;
using BulletKindIndex = std::uint8_t;
/// Counts a game's enemies first, and then its pickups.
using EntityKindIndex = std::uint8_t;

// The widths of the wire's records set these.
constexpr int max_seats = 128;
constexpr int max_teams = 16;
constexpr int max_bullet_kinds = 256;
constexpr int max_entity_kinds = 256;
constexpr int max_pellets = 255;
constexpr int max_bounces = 63;
constexpr std::int32_t max_lifetime_ticks = 4095;

/// In place of a seat, for what an enemy has fired.
constexpr Seat no_seat = UINT8_MAX;

constexpr int max_phases = 8;
/// Replicated values in a room.
constexpr unsigned max_values = 256;
/// The JSON of a message between a client and the rules, of a value, or of a result.
constexpr unsigned max_json_bytes = 3900;
constexpr int min_tick_rate = 10;
constexpr int max_tick_rate = 240;

// These keep every product in the motion and collision code within its integer type.
constexpr Fixed max_speed = Fixed::units(2048);  // Per tick.
constexpr Fixed max_radius = Fixed::units(1024);

}  // namespace volley

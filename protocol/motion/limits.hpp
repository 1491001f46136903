// Index types and limits that the server and its clients share.
#pragma once

#include <cstdint>

#include "protocol/motion/fixed.hpp"

namespace volley {

/// A player's slot in a room.
using Seat = std::uint8_t;
using Team = std::uint8_t;
using BulletKindIndex = std::uint8_t;
/// Indexes a game's kinds of enemy, then of pickup, and then of other entities.
using EntityKindIndex = std::uint8_t;

// These follow from the field widths of the wire's records.
constexpr int max_seats = 128;
constexpr int max_teams = 16;
constexpr int max_bullet_kinds = 256;
constexpr int max_entity_kinds = 256;
constexpr int max_classes = 32;  // Of player, the default one included.
constexpr int max_pellets = 255;
constexpr int max_bounces = 63;
constexpr std::int32_t max_lifetime_ticks = 4095;

/// The seat of a bullet that an enemy fired.
constexpr Seat no_seat = UINT8_MAX;
/// False for the seat of a bullet that is no player's.
[[nodiscard]] constexpr bool is_players(Seat seat) { return seat < max_seats; }

constexpr int max_phases = 8;
/// The limit on the JSON of one kind's constant data.
constexpr unsigned max_kind_data_bytes = 4 << 10;
/// The most replicated values in a room.
constexpr unsigned max_values = 256;
/// The limit on the JSON of a message from the rules, a replicated value or a match's result.
constexpr unsigned max_json_bytes = 64 << 10;
/// The same for a message from a client.
constexpr unsigned max_client_json_bytes = 3900;
/// The same for a player's profile.
constexpr unsigned max_profile_bytes = 64 << 10;
constexpr int min_tick_rate = 10;
constexpr int max_tick_rate = 240;

// These keep every product in the motion and collision code within its integer type.
constexpr Fixed max_speed = Fixed::units(2048);  // Per tick.
constexpr Fixed max_radius = Fixed::units(1024);

}  // namespace volley

// What a client reports besides the state of the room.
#pragma once

#include <optional>

#include "protocol/motion/limits.hpp"
#include "protocol/motion/serial.hpp"

namespace volley::client {

/// Something that happened to a player, which the server tells everyone of once and in order.
struct Event {
  enum class Kind : std::uint8_t { joined, left, killed };

  Kind kind = Kind::joined;
  Tick tick;
  Seat seat = 0;
  std::optional<Seat> killer;  // Nothing if it was an enemy, or the shooter had left.
  bool by_enemy = false;

  friend bool operator==(const Event&, const Event&) = default;
};

/// Each of the player's own shots is reported as predicted, and later exactly once more.
struct ShotEvent {
  enum class Kind : std::uint8_t {
    predicted,
    confirmed,
    // The rest are refusals.
    cap,       // The pool had no place for any of it.
    cooldown,  // The server's weapon did not fire: it was not ready, or never got the press.
    dead,
    disconnected,
  };

  Kind kind = Kind::predicted;
  std::uint32_t shot = 0;  // Counts this connection's predicted shots.
  std::uint8_t weapon = 0;
  Tick tick;

  friend bool operator==(const ShotEvent&, const ShotEvent&) = default;
};

}  // namespace volley::client

// What a client reports besides the state of the room.
#pragma once

#include <optional>
#include <string>

#include "protocol/motion/hit_report.hpp"
#include "protocol/motion/launch.hpp"
#include "protocol/motion/limits.hpp"
#include "protocol/motion/serial.hpp"

namespace volley::client {

/// Something that happened to a player. The server sends each to everyone, once and in order.
struct Event {
  enum class Kind : std::uint8_t {
    joined,
    left,
    killed,
    level,  // The definitions and the replica are new: after a new level, a restart or a
            // reconnection.
  };

  Kind kind = Kind::joined;
  Tick tick;
  Seat seat = 0;
  Attribution by;  // Of a kill. It has no seat if the killer was an enemy, or had left.
  bool by_enemy = false;

  friend bool operator==(const Event&, const Event&) = default;
};

/// A message from the game's rules, delivered once and in order.
struct Message {
  enum class Kind : std::uint8_t {
    game,
    value,   // A replicated value has changed.
    result,  // The match has ended. `name` is empty.
  };

  Kind kind = Kind::game;
  std::string name;
  std::string value;  // JSON.

  friend bool operator==(const Message&, const Message&) = default;
};

/// The counters of the local player's bullet pool on the server. They wrap.
struct PoolReading {
  std::uint32_t active = 0;
  std::uint32_t parked = 0;
  std::uint32_t hard_cap = 0;
  std::uint32_t soft_cap = 0;
  std::uint32_t created = 0;
  std::uint32_t refused = 0;
};

/// Each of the local player's shots is reported twice: as predicted, then as confirmed or refused.
struct ShotEvent {
  enum class Kind : std::uint8_t {
    predicted,
    confirmed,
    // The rest are refusals.
    cap,       // The bullet pool was at its cap, and refused every pellet.
    cooldown,  // The server's weapon did not fire: it was not ready, or never got the press.
    dead,
    disconnected,
    rules,  // A script cancelled it.
  };

  Kind kind = Kind::predicted;
  std::uint32_t shot = 0;  // Counts this connection's predicted shots.
  std::uint8_t weapon = 0;
  Tick tick;
  /// Only of a prediction: its shot, which has no id, and how many pellets the pool has room for.
  Launch launch;
  std::uint8_t pellets = 0;

  friend bool operator==(const ShotEvent&, const ShotEvent&) = default;
};

}  // namespace volley::client

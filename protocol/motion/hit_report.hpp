// A hit that took health, as clients are told of it.
#pragma once

#include <optional>

#include "protocol/motion/limits.hpp"
#include "protocol/motion/serial.hpp"

namespace volley {

/// Who dealt a hit, and with what.
struct Attribution {
  EntityId id;  // Of the attacker, if that is no player and still exists. Otherwise 0.
  std::optional<EntityKindIndex> kind;  // Of the attacker, if that is or was no player.
  std::optional<Seat> seat;             // The player who gets the credit.
  std::optional<BulletKindIndex> bullet;
  std::uint16_t damage = 0;  // The health that was lost.

  friend bool operator==(const Attribution&, const Attribution&) = default;
};

struct HitReport {
  /// More than this many in one tick are not reported.
  static constexpr std::size_t max_in_a_tick = 1024;
  /// A report older than this is no longer sent.
  static constexpr std::int32_t max_age_ticks = 127;

  Tick tick;
  std::uint32_t target = 0;  // A seat, or an entity's id.
  Attribution by;
  std::uint16_t number = 0;  // Distinguishes the hits of one tick.
  bool is_on_player = false;
  bool is_fatal = false;

  friend bool operator==(const HitReport&, const HitReport&) = default;
};

}  // namespace volley

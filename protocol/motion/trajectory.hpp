// A bullet's whole flight as a formula, which server and client evaluate alike.
#pragma once

#include <cstdint>

#include "protocol/motion/angle.hpp"
#include "protocol/motion/arena.hpp"
#include "protocol/motion/limits.hpp"
#include "protocol/motion/serial.hpp"

namespace volley {

/// How a kind of bullet flies.
struct Ballistics {
  Fixed speed;  // Per tick.
  std::int32_t lifetime_ticks = 1;
};

/// All that a client is told of a bullet.
struct Launch {
  LifeId id;
  Tick tick;
  Vec origin;  // On the arena's lattice.
  Angle angle;
  BulletKindIndex kind = 0;
  Seat seat = 0;

  friend bool operator==(const Launch&, const Launch&) = default;
};

struct Trajectory {
  Tick start;
  /// The tick of the last move, by expiry or by leaving the arena. After it the bullet is gone.
  Tick end;
  Vec origin;
  Vec velocity;

  /// For ticks from `start` to `end`.
  [[nodiscard]] Vec position_at(Tick tick) const { return origin + velocity * (tick - start); }
};

[[nodiscard]] Trajectory trajectory_of(const Launch& launch, Ballistics ballistics,
                                       const Arena& arena);

}  // namespace volley

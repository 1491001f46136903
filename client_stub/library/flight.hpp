// Follows one bullet from the latest course that is known of it.
#pragma once

#include "client_stub/library/definitions.hpp"
#include "client_stub/library/instant.hpp"

namespace volley::client {

/// A bullet at one instant.
struct Bullet {
  LifeId id;
  BulletKindIndex kind = 0;
  Seat seat = 0;  // `no_seat` for an enemy's.
  /// The player's own, which the server has yet to name. Its id is its shot's number.
  bool is_predicted = false;
  std::uint8_t phase = 0;
  const Motion* motion = nullptr;  // Its present phase, with its radius and shape.
  Vec position;
  Angle angle;
  Fixed height;  // Of a lob.
  /// Ticks since its launch, and any that a trigger has skipped.
  std::int32_t age = 0;
};

struct Flight {
  Course course;
  BulletKindIndex kind = 0;
  Seat seat = 0;
  /// The leg that was last asked about, so that each is worked out once.
  mutable std::optional<Leg> leg;

  /// Nothing before the course starts, or after its life or a wall has ended it. The position of an
  /// attached one is relative to its owner.
  [[nodiscard]] std::optional<Bullet> at(Instant time, LifeId id, const Definitions& game) const;
};

}  // namespace volley::client

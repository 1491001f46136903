// The columns that a bullet is made of, and the pool that each session has.
#pragma once

#include <optional>

#include "server/pool/pool.hpp"
#include "server/sim/game.hpp"
#include "server/sim/tick_input.hpp"

namespace volley::sim {

/// What is fixed at launch and read only when something happens to the bullet.
struct BulletLife {
  Launch launch;
  Health damage = 0;
};

namespace column {

// clang-format off
struct X { using Type = Fixed; };
struct Y { using Type = Fixed; };
struct VelocityX { using Type = Fixed; };
struct VelocityY { using Type = Fixed; };
struct End { using Type = Tick; };
struct Life { using Type = BulletLife; };
// clang-format on

}  // namespace column

using BulletPool = pool::Pool<column::X, column::Y, column::VelocityX, column::VelocityY,
                              column::End, column::Life>;

/// It outlives its session until its last bullet dies.
struct SessionPool {
  SessionPool(const Join& join, const pool::Limits& limits, pool::Group& group)
      : session(join.session), seat(join.seat), bullets(limits, group) {}

  /// Who gets the credit for these bullets and is safe from them: nobody, once they have left.
  [[nodiscard]] std::optional<Seat> owner() const {
    return abandoned ? std::nullopt : std::optional(seat);
  }

  SessionId session;
  Seat seat;
  bool abandoned = false;
  BulletPool bullets;
};

using PoolIndex = std::uint32_t;

/// Refers to one life of one bullet anywhere in a room.
struct BulletRef {
  PoolIndex pool = 0;
  pool::Handle handle;
};

[[nodiscard]] inline Vec position_of(const BulletPool& bullets, pool::Row row) {
  return {bullets.at<column::X>(row), bullets.at<column::Y>(row)};
}

[[nodiscard]] inline Vec velocity_of(const BulletPool& bullets, pool::Row row) {
  return {bullets.at<column::VelocityX>(row), bullets.at<column::VelocityY>(row)};
}

}  // namespace volley::sim

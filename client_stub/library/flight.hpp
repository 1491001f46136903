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
  Vec step;  // In this tick.
  Angle angle;
  Fixed height;  // Of a lob.
  /// Ticks since its launch, and any that a trigger has skipped.
  std::int32_t age = 0;
};

/// Ticks in which a bullet moves evenly: all of a straight leg, or one tick of any other.
struct Glide {
  Tick start;
  std::uint32_t ticks = 0;
  Vec origin;
  Vec step;
  Fixed height;
  Angle angle;
  std::int16_t turn = 0;
  std::uint16_t age = 0;
  std::uint8_t phase = 0;
  bool is_alive = false;
  bool only_bends = false;  // Its angle and its height stay as they are for the whole leg.

  [[nodiscard]] bool covers(Tick tick) const { return tick.value - start.value < ticks; }
};

struct Flight {
  /// This and the leg are what was last asked about, so that each is worked out once, and most
  /// bullets cost a frame little more than a multiplication.
  mutable Glide glide;
  Course course;
  BulletKindIndex kind = 0;
  Seat seat = 0;
  mutable std::optional<Leg> leg;

  /// Nothing before the course starts, or after its life or a wall has ended it. The position of an
  /// attached one is relative to its owner.
  [[nodiscard]] std::optional<Bullet> at(Instant time, LifeId id, const Definitions& game) const {
    if (!glide.covers(time.tick)) find_glide(time.tick, game);
    if (!glide.is_alive) return std::nullopt;
    const std::int32_t ticks = time.tick - glide.start;
    return Bullet{
        .id = id,
        .kind = kind,
        .seat = seat,
        .phase = glide.phase,
        .motion = &game.bullet_kinds[kind].ballistics.phases[glide.phase],
        .position = glide.origin + glide.step * ticks + scaled(glide.step, time.moment, whole_tick),
        .step = glide.step,
        .angle = glide.angle + Angle::wrapped(std::int64_t{glide.turn} * time.moment / whole_tick),
        .height = glide.height,
        .age = glide.age + ticks};
  }

 private:
  void find_glide(Tick tick, const Definitions& game) const;
};

}  // namespace volley::client

// Computes a bullet's position at any time, from its latest known course and plan.
#pragma once

#include <memory>

#include "client_stub/library/definitions.hpp"
#include "client_stub/library/instant.hpp"

namespace volley::client {

/// A bullet at one instant.
struct Bullet {
  LifeId id;
  BulletKindIndex kind = 0;
  Seat seat = 0;  // No player's if none owns it, and for one sent after its shooter left.
  /// A bullet of the local player's that the server has yet to send. `id` is the shot's number.
  bool is_predicted = false;
  std::uint8_t phase = 0;
  const Motion* motion = nullptr;  // Its present phase, with its radius and shape.
  Vec position;
  Vec step;  // The movement in this tick.
  Angle angle;
  Fixed height;  // Of a lob.
  /// Ticks since its launch, and any that a trigger has skipped.
  std::int32_t age = 0;
  /// Of its launch or its latest revision, when its shooter still had `seat`.
  Tick course_tick;
};

/// A span of ticks in which a bullet moves linearly: all of a straight leg, one side of an arc, or
/// one tick of any other leg.
struct LinearSegment {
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
  bool keeps_angle_and_height = false;  // True if neither changes during the leg.

  [[nodiscard]] bool covers(Tick tick) const { return tick.value - start.value < ticks; }
  [[nodiscard]] Vec position_at(Instant time) const {
    return origin + step * (time.tick - start) +
           Vec{{time.part_of(step.x.raw)}, {time.part_of(step.y.raw)}};
  }
  [[nodiscard]] Angle angle_at(Instant time) const {
    return angle + Angle::wrapped(std::int64_t{turn} * (time.tick - start) + time.part_of(turn));
  }
  [[nodiscard]] std::int32_t age_at(Tick tick) const { return age + (tick - start); }
};

struct Flight {
  /// `segment` and `leg` cache the last query, so that each is computed once, and most bullets cost
  /// a frame little more than a multiplication.
  mutable LinearSegment segment;
  Course course;
  BulletKindIndex kind = 0;
  Seat seat = 0;
  mutable std::optional<Leg> leg;
  mutable Arc::Corner corner;             // Of `leg`, if that turns.
  std::shared_ptr<const Plan> plan;       // Null for most.
  mutable std::uint8_t changes_made = 0;  // Of the plan's, by the start of `leg`.

  /// Returns `nullopt` before the course starts, and after the bullet has expired or died at a
  /// wall. An attached bullet's position is relative to its owner.
  [[nodiscard]] std::optional<Bullet> at(Instant time, LifeId id, const Definitions& game) const {
    if (!segment.covers(time.tick)) find_segment(time.tick, game);
    if (!segment.is_alive) return std::nullopt;
    return Bullet{.id = id,
                  .kind = kind,
                  .seat = seat,
                  .phase = segment.phase,
                  .motion = &game.bullet_kinds[kind].ballistics.phases[segment.phase],
                  .position = segment.position_at(time),
                  .step = segment.step,
                  .angle = segment.angle_at(time),
                  .height = segment.height,
                  .age = segment.age_at(time.tick),
                  .course_tick = course.tick};
  }

  void set_plan(std::shared_ptr<const Plan> next) {
    *this = {.course = course, .kind = kind, .seat = seat, .plan = std::move(next)};
  }

  /// The first tick at which it is not alive.
  [[nodiscard]] Tick end(const Definitions& game) const;

 private:
  /// Moves `leg` on to the one that the tick is in. Returns null if the bullet has ended by then.
  const Leg* find_leg(Tick tick, const Definitions& game) const;
  /// Returns null if the plan has no more for that leg.
  [[nodiscard]] const CourseChange* next_change(const Leg& now) const;
  /// The usual cases, in which the segment follows from the last one. Returns false for any other.
  bool go_on_in_leg(Tick tick, const Trajectory& trajectory) const;
  void find_segment(Tick tick, const Definitions& game) const;
};

}  // namespace volley::client

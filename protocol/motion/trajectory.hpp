// A bullet's flight as a series of legs, which server and client evaluate identically.
//
// A leg is the path from one course (a start state) to the next. It ends at a wall, at the end of
// its phase, or when the bullet expires. For a closed-form movement, both ends compute when that is
// and what follows. Otherwise the server sends the next course.
#pragma once

#include "protocol/motion/arc.hpp"
#include "protocol/motion/arena.hpp"
#include "protocol/motion/ballistics.hpp"
#include "protocol/motion/launch.hpp"
#include "protocol/motion/plan.hpp"

namespace volley {

/// How long a course's speed holds: in this phase, or in each later one that `keeps_speed` too.
enum class SpeedSpan : std::uint8_t { phase, onward };

/// A bullet's state at the start of a leg.
struct Course {
  Tick tick;
  Vec origin;
  Fixed speed;      // See `Trajectory::speed_of`.
  EntityId anchor;  // The enemy that an attached leg follows. Replaces `origin`.
  Angle angle;
  /// The bullet's age at `tick`, which selects its phase. A trigger can advance it.
  std::uint16_t clock = 0;
  std::uint8_t bounces = 0;  // So far.
  /// The bullet keeps its position and its phase for the rest of its life.
  bool is_at_rest = false;
  SpeedSpan speed_span = SpeedSpan::phase;
  TurnRate turn;  // If it is not 0, the leg is an `Arc`.

  void put_at_rest() {
    is_at_rest = true;
    speed = {};
    speed_span = SpeedSpan::phase;
    turn = {};
  }

  friend bool operator==(const Course&, const Course&) = default;
};

struct Leg {
  Course course;
  Tick end;  // The tick of the leg's last move.
  /// The velocity, unless it turns. For `accelerate` and `wave` it is the direction, with a length
  /// of 2^unit_bits.
  Vec way;
  /// The offset of the phase's formula at the leg's start: forward for `accelerate`, sideways for
  /// `wave`.
  std::int64_t start_offset = 0;
  std::uint8_t phase = 0;

  static constexpr int unit_bits = 24;

  [[nodiscard]] std::int32_t clock_at(Tick tick) const {
    return course.clock + (tick - course.tick);
  }
  [[nodiscard]] bool turns() const { return course.turn != TurnRate{}; }
  [[nodiscard]] Angle heading_at(Tick tick) const {
    return course.angle + Angle::wrapped(course.turn.over(tick - course.tick));
  }
};

/// Computes the flights of one kind of bullet in one arena. Both arguments must outlive it.
class Trajectory {
 public:
  Trajectory(const Ballistics& ballistics, const Arena& arena)
      : ballistics_(ballistics), arena_(arena) {}

  [[nodiscard]] Course first_course(const Launch& launch) const;
  [[nodiscard]] Leg begin(const Course& course) const;

  [[nodiscard]] const Motion& motion_of(const Leg& leg) const {
    return ballistics_.phases[leg.phase];
  }

  /// The phase's speed, or one that the course has of its own.
  [[nodiscard]] Fixed speed_of(const Leg& leg) const;
  /// For a leg that turns.
  [[nodiscard]] Arc arc_of(const Leg& leg) const {
    return {speed_of(leg), leg.course.angle, leg.course.turn};
  }

  /// Returns the position at a tick within the leg, ignoring any wall that cuts the last move
  /// short. For an attached leg, the position is relative to the owner.
  [[nodiscard]] Vec position_at(const Leg& leg, Tick tick) const;
  /// The same with the next step, and for how long the steps stay the same.
  [[nodiscard]] Stretch stretch_at(const Leg& leg, Tick tick) const;
  /// The direction of the leg's axis, or of an orbit's sword. A cone uses its owner's facing
  /// instead.
  [[nodiscard]] Angle angle_at(const Leg& leg, Tick tick) const {
    const Motion& motion = motion_of(leg);
    return motion.movement == Movement::orbit
               ? leg.course.angle + Angle::wrapped(motion.turn.over(tick - leg.course.tick))
               : leg.heading_at(tick);
  }
  /// A lob's height above the ground, for drawing.
  [[nodiscard]] Fixed height_at(const Leg& leg, Tick tick) const;

  /// Returns the wall or edge that cuts the move short, or `nullopt`.
  [[nodiscard]] std::optional<Stop> stop_of(const Leg& leg, Vec from, Vec to) const;

  /// Returns the course of a bullet that goes on from `point`, or starts again from rest, at the
  /// age of `clock`. That may take it into another phase.
  [[nodiscard]] Course continued(const Leg& leg, Tick tick, Vec point, Angle angle,
                                 std::int32_t clock) const;
  /// Returns the next course of a bullet that has reached `point` at `tick`, heading at `angle`.
  /// Returns `nullopt` if the bullet has expired, or cannot bounce off `stop`.
  [[nodiscard]] std::optional<Course> onward(const Leg& leg, Tick tick, Vec point, Angle angle,
                                             const std::optional<Stop>& stop) const;
  /// Like `onward`, at the end of a closed-form leg.
  [[nodiscard]] std::optional<Course> after(const Leg& leg) const;

  // These two return a course that the wire can carry exactly.
  /// For a bullet that is at `point` in the tick of the change.
  [[nodiscard]] Course changed(const Leg& leg, Vec point, Angle angle,
                               const CourseChange& change) const;
  /// For the first course of an aimed phase.
  [[nodiscard]] Course aimed(Course course, Vec target) const;

 private:
  [[nodiscard]] Stretch side_of_arc(const Leg& leg, Tick tick) const;
  [[nodiscard]] std::int32_t ticks_until_stopped(const Leg& leg, std::int32_t most) const;

  const Ballistics& ballistics_;
  const Arena& arena_;
};

}  // namespace volley

// A bullet's flight as legs, which server and client evaluate alike.
//
// A leg ends at a wall, with its phase, or with the life. If it has a closed form, both ends know
// when that is and what follows. Otherwise the server sends the next course.
#pragma once

#include "protocol/motion/arena.hpp"
#include "protocol/motion/ballistics.hpp"
#include "protocol/motion/launch.hpp"

namespace volley {

/// How a leg starts.
struct Course {
  Tick tick;
  Vec origin;
  Fixed speed;      // Only of a straight, steered or lobbed leg.
  EntityId anchor;  // Only of a leg that is attached to an enemy, in place of `origin`.
  Angle angle;
  /// The bullet's age at `tick`, which sets its phase. A trigger can put it forward.
  std::uint16_t clock = 0;
  std::uint8_t bounces = 0;  // So far.
  /// It stays where it is, and in its phase, for the rest of its life.
  bool is_at_rest = false;

  friend bool operator==(const Course&, const Course&) = default;
};

struct Leg {
  Course course;
  Tick end;  // The tick of its last move.
  /// The velocity; or for a curve, the direction, with a length of 2^unit_bits.
  Vec way;
  std::int64_t start_offset = 0;  // How far along or aside its phase's curve is at the start.
  std::uint8_t phase = 0;

  static constexpr int unit_bits = 24;

  [[nodiscard]] std::int32_t clock_at(Tick tick) const {
    return course.clock + (tick - course.tick);
  }
};

/// The flights of one kind of bullet in one arena. Both must outlive it.
class Trajectory {
 public:
  Trajectory(const Ballistics& ballistics, const Arena& arena)
      : ballistics_(ballistics), arena_(arena) {}

  [[nodiscard]] Course first_course(const Launch& launch) const;
  [[nodiscard]] Leg begin(const Course& course) const;

  [[nodiscard]] const Motion& motion_of(const Leg& leg) const {
    return ballistics_.phases[leg.phase];
  }

  /// For ticks of the leg, and as if no wall cut its last move short. For an attached leg, this is
  /// relative to the owner.
  [[nodiscard]] Vec position_at(const Leg& leg, Tick tick) const;
  /// Of the leg's axis, or of an orbit's sword. A cone follows its owner's facing instead.
  [[nodiscard]] Angle angle_at(const Leg& leg, Tick tick) const {
    return leg.course.angle + Angle::wrapped(motion_of(leg).turn.over(tick - leg.course.tick));
  }
  /// Above the ground, for drawing a lob.
  [[nodiscard]] Fixed height_at(const Leg& leg, Tick tick) const;

  /// What cuts the move short, if anything does.
  [[nodiscard]] std::optional<Stop> stop_of(const Leg& leg, Vec from, Vec to) const;

  /// How a bullet carries on that has reached `point` at `tick`, heading at `angle`. Nothing if its
  /// life is over, by its age or by the stop.
  [[nodiscard]] std::optional<Course> onward(const Leg& leg, Tick tick, Vec point, Angle angle,
                                             const std::optional<Stop>& stop) const;
  /// The same at the end of a leg with a closed form.
  [[nodiscard]] std::optional<Course> after(const Leg& leg) const;

 private:
  [[nodiscard]] std::int32_t ticks_until_stopped(const Leg& leg, std::int32_t most) const;

  const Ballistics& ballistics_;
  const Arena& arena_;
};

}  // namespace volley

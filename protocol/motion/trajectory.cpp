#include "protocol/motion/trajectory.hpp"

#include "protocol/motion/drift.hpp"

namespace volley {
namespace {

bool is_curve(Movement movement) {
  return movement == Movement::accelerate || movement == Movement::wave;
}

// A curve's forward (accelerate) or sideways (wave) offset after `ticks` of its phase.
std::int64_t curve_offset(const Motion& motion, std::int64_t ticks) {
  if (motion.movement == Movement::wave) {
    const auto swing = static_cast<std::int32_t>(ticks * Angle::full_turn) / motion.period_ticks;
    return times_sine(motion.extent, Angle::wrapped(swing)).raw;
  }
  const std::int64_t ramp = std::min<std::int64_t>(ticks, motion.period_ticks);
  const std::int64_t gain = (motion.final_speed - motion.speed).raw;
  return motion.speed.raw * ramp + gain * ramp * (ramp + 1) / (2 * motion.period_ticks) +
         motion.final_speed.raw * (ticks - ramp);
}

Vec along_and_aside(Vec unit, std::int64_t along, std::int64_t aside) {
  return {{static_cast<std::int32_t>((unit.x.raw * along - unit.y.raw * aside) >> Leg::unit_bits)},
          {static_cast<std::int32_t>((unit.y.raw * along + unit.x.raw * aside) >> Leg::unit_bits)}};
}

// Whether the leg uses its course's speed rather than its phase's. The wire rounds speeds, so on a
// straight leg a speed that rounds to the same value as the phase's means the phase's exact speed.
bool has_own_speed(const Leg& leg, const Motion& motion) {
  if (motion.movement == Movement::straight)
    return drift_speed(leg.course.speed) != drift_speed(motion.speed);
  return motion.movement == Movement::steered || leg.phase == 0;
}

std::int32_t ticks_to_leave(Fixed from, Fixed velocity, Fixed side) {
  if (velocity.raw == 0) return INT32_MAX;
  const std::int32_t moves_inside =
      velocity.raw > 0 ? (side.raw - 1 - from.raw) / velocity.raw : from.raw / -velocity.raw;
  return moves_inside + 1;
}

}  // namespace

Course Trajectory::first_course(const Launch& launch) const {
  return {.tick = launch.tick,
          .origin = launch.origin,
          .speed = ballistics_.phases[0].speed * launch.reach / Intent::full_reach,
          .angle = launch.angle};
}

Leg Trajectory::begin(const Course& course) const {
  Leg leg{.course = course, .phase = static_cast<std::uint8_t>(ballistics_.phase_at(course.clock))};
  const Motion& motion = motion_of(leg);
  if (course.is_at_rest) {
    leg.end = course.tick + (ballistics_.lifetime_ticks - course.clock);
    return leg;
  }
  if (is_curve(motion.movement)) {
    leg.way = polar({1 << Leg::unit_bits}, course.angle);
    leg.start_offset = curve_offset(motion, course.clock - motion.from_age);
  } else if (!is_attached(motion.movement)) {
    leg.way = polar(has_own_speed(leg, motion) ? course.speed : motion.speed, course.angle);
  }

  const std::int32_t ticks = ballistics_.end_of(leg.phase) - course.clock;
  leg.end =
      course.tick + (is_closed_form(motion.movement) ? ticks_until_stopped(leg, ticks) : ticks);
  return leg;
}

std::int32_t Trajectory::ticks_until_stopped(const Leg& leg, std::int32_t most) const {
  const Motion& motion = motion_of(leg);
  const Course& course = leg.course;
  if (motion.movement == Movement::lob || (!is_curve(motion.movement) && arena_.walls().empty())) {
    return std::min({most, ticks_to_leave(course.origin.x, leg.way.x, arena_.size().x),
                     ticks_to_leave(course.origin.y, leg.way.y, arena_.size().y)});
  }

  // Open ground is tested several ticks at a time, and only moves near a wall one by one.
  constexpr std::int32_t longest_stride = 32;
  const Fixed sway = (motion.movement == Movement::wave ? motion.extent * 2 : Fixed{}) + Fixed{4};
  Vec from = course.origin;
  for (std::int32_t ticks = 0, stride = longest_stride; ticks < most;) {
    stride = std::min(stride, most - ticks);
    const Vec to = position_at(leg, course.tick + ticks + stride);
    if (stride == 1 && arena_.cast(from, to)) return ticks + 1;
    if (stride > 1 && !arena_.is_open(Box::around(from, to, sway))) {
      stride /= 2;
      continue;
    }
    from = to;
    ticks += stride;
    stride = std::min(2 * stride, longest_stride);
  }
  return most;
}

Vec Trajectory::position_at(const Leg& leg, Tick tick) const {
  const Motion& motion = motion_of(leg);
  const Vec origin = leg.course.origin;
  if (leg.course.is_at_rest) return origin;
  const std::int32_t ticks = tick - leg.course.tick;
  const auto curved = [&] {
    return curve_offset(motion, leg.clock_at(tick) - motion.from_age) - leg.start_offset;
  };
  switch (motion.movement) {
    case Movement::straight:
    case Movement::lob: return origin + leg.way * ticks;
    case Movement::accelerate: return origin + along_and_aside(leg.way, curved(), 0);
    case Movement::wave: {
      // A bounce mirrors the swing too.
      const std::int64_t aside = leg.course.bounces % 2 == 0 ? curved() : -curved();
      return origin + along_and_aside(leg.way, std::int64_t{motion.speed.raw} * ticks, aside);
    }
    case Movement::steered: return drifted(origin, leg.way, ticks, arena_);
    case Movement::orbit: return polar(motion.extent, angle_at(leg, tick));
    case Movement::cone: break;
  }
  return {};
}

Fixed Trajectory::height_at(const Leg& leg, Tick tick) const {
  const Motion& motion = motion_of(leg);
  if (motion.movement != Movement::lob || leg.course.is_at_rest) return {};
  const std::int64_t whole = ballistics_.end_of(leg.phase) - motion.from_age;
  const std::int64_t gone = leg.clock_at(tick) - motion.from_age;
  return {
      static_cast<std::int32_t>(4 * gone * (whole - gone) * motion.extent.raw / (whole * whole))};
}

std::optional<Stop> Trajectory::stop_of(const Leg& leg, Vec from, Vec to) const {
  return motion_of(leg).movement == Movement::lob ? arena_.cast_to_edge(from, to)
                                                  : arena_.cast(from, to);
}

std::optional<Course> Trajectory::onward(const Leg& leg, Tick tick, Vec point, Angle angle,
                                         const std::optional<Stop>& stop) const {
  const std::int32_t clock = leg.clock_at(tick);
  const Motion& motion = motion_of(leg);
  const bool can_bounce = leg.course.bounces < motion.bounces && motion.movement != Movement::lob;
  if (clock >= ballistics_.lifetime_ticks || (stop && !can_bounce)) return std::nullopt;
  const std::size_t phase = ballistics_.phase_at(clock);
  const bool keeps_speed = phase == leg.phase && motion.movement == Movement::straight;
  return Course{.tick = tick,
                .origin = point,
                .speed = keeps_speed ? leg.course.speed : ballistics_.phases[phase].speed,
                .angle = stop ? stop->reflected(angle) : angle,
                .clock = static_cast<std::uint16_t>(clock),
                .bounces = static_cast<std::uint8_t>(leg.course.bounces + (stop ? 1 : 0))};
}

std::optional<Course> Trajectory::after(const Leg& leg) const {
  const Vec to = position_at(leg, leg.end);
  const std::optional<Stop> stop = stop_of(leg, position_at(leg, leg.end - 1), to);
  return onward(leg, leg.end, stop ? stop->point : to, leg.course.angle, stop);
}

}  // namespace volley

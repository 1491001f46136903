#include "protocol/motion/trajectory.hpp"

#include "protocol/motion/drift.hpp"

namespace volley {
namespace {

bool has_own_formula(Movement movement) {
  return movement == Movement::accelerate || movement == Movement::wave;
}

// The forward (accelerate) or sideways (wave) offset after `ticks` of the phase.
std::int64_t formula_offset(const Motion& motion, Fixed speed, std::int64_t ticks) {
  if (motion.movement == Movement::wave) {
    const auto swing = static_cast<std::int32_t>(ticks * Angle::full_turn) / motion.period_ticks;
    return times_sine(motion.extent, Angle::wrapped(swing)).raw;
  }
  const std::int64_t ramp = std::min<std::int64_t>(ticks, motion.period_ticks);
  const std::int64_t gain = (motion.final_speed - speed).raw;
  return speed.raw * ramp + gain * ramp * (ramp + 1) / (2 * motion.period_ticks) +
         motion.final_speed.raw * (ticks - ramp);
}

Vec along_and_aside(Vec unit, std::int64_t along, std::int64_t aside) {
  return {{static_cast<std::int32_t>((unit.x.raw * along - unit.y.raw * aside) >> Leg::unit_bits)},
          {static_cast<std::int32_t>((unit.y.raw * along + unit.x.raw * aside) >> Leg::unit_bits)}};
}

// A bounce mirrors the turn too.
TurnRate turn_of(const Motion& motion, int bounces) {
  if (motion.movement != Movement::curve) return {};
  return {bounces % 2 == 0 ? motion.turn.raw : -motion.turn.raw};
}

std::int32_t ticks_to_leave(Fixed from, Fixed velocity, Fixed side) {
  if (velocity.raw == 0) return INT32_MAX;
  const std::int32_t moves_inside =
      velocity.raw > 0 ? (side.raw - 1 - from.raw) / velocity.raw : from.raw / -velocity.raw;
  return moves_inside + 1;
}

}  // namespace

Course Trajectory::first_course(const Launch& launch) const {
  const Motion& first = ballistics_.phases[0];
  return {.tick = launch.tick,
          .origin = launch.origin,
          .speed = launch.speed.value_or(first.speed) * launch.reach / Intent::full_reach,
          .angle = launch.angle,
          .speed_span = launch.speed.is_set() ? SpeedSpan::onward : SpeedSpan::phase,
          .turn = turn_of(first, 0)};
}

// The wire rounds speeds, so one that rounds to the same value as the phase's means the phase's.
Fixed Trajectory::speed_of(const Leg& leg) const {
  const Motion& motion = motion_of(leg);
  const Course& course = leg.course;
  const bool is_own = is_free(motion.movement)
                          ? drift_speed(course.speed) != drift_speed(motion.speed)
                          : course.speed_span == SpeedSpan::onward ||
                                motion.movement == Movement::steered ||
                                (motion.movement == Movement::lob && leg.phase == 0);
  return is_own ? course.speed : motion.speed;
}

Leg Trajectory::begin(const Course& course) const {
  Leg leg{.course = course, .phase = static_cast<std::uint8_t>(ballistics_.phase_at(course.clock))};
  const Motion& motion = motion_of(leg);
  if (course.is_at_rest) {
    leg.end = course.tick + (ballistics_.lifetime_ticks - course.clock);
    return leg;
  }
  if (has_own_formula(motion.movement)) {
    leg.way = polar({1 << Leg::unit_bits}, course.angle);
    leg.start_offset = formula_offset(motion, speed_of(leg), course.clock - motion.from_age);
  } else if (!is_attached(motion.movement) && !leg.turns()) {
    leg.way = polar(speed_of(leg), course.angle);
  }

  const std::int32_t ticks = ballistics_.end_of(leg.phase) - course.clock;
  leg.end =
      course.tick + (is_closed_form(motion.movement) ? ticks_until_stopped(leg, ticks) : ticks);
  return leg;
}

std::int32_t Trajectory::ticks_until_stopped(const Leg& leg, std::int32_t most) const {
  const Motion& motion = motion_of(leg);
  const Course& course = leg.course;
  const bool is_line = !has_own_formula(motion.movement) && !leg.turns();
  if (motion.movement == Movement::lob || (is_line && arena_.walls().empty())) {
    return std::min({most, ticks_to_leave(course.origin.x, leg.way.x, arena_.size().x),
                     ticks_to_leave(course.origin.y, leg.way.y, arena_.size().y)});
  }

  // Open ground is tested several ticks at a time, and only moves near a wall one by one.
  constexpr std::int32_t longest_stride = 32;
  const Fixed sway = (motion.movement == Movement::wave ? motion.extent * 2 : Fixed{}) + Fixed{4};
  // An arc strays from a stride's ends by at most half its length.
  const Fixed stray = leg.turns() ? speed_of(leg) / 2 + Fixed{1} : Fixed{};
  Vec from = course.origin;
  if (leg.turns() && stray.raw < max_radius.raw / most &&
      arena_.is_open(Box::around(from, from, sway + stray * 2 * most)))
    return most;
  for (std::int32_t ticks = 0, stride = longest_stride; ticks < most;) {
    stride = std::min(stride, most - ticks);
    const Vec to = position_at(leg, course.tick + ticks + stride);
    if (stride == 1 && arena_.cast(from, to)) return ticks + 1;
    if (stride > 1 && !arena_.is_open(Box::around(from, to, sway + stray * stride))) {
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
  if (leg.turns()) return side_of_arc(leg, tick).from;
  const auto curved = [&] {
    return formula_offset(motion, speed_of(leg), leg.clock_at(tick) - motion.from_age) -
           leg.start_offset;
  };
  switch (motion.movement) {
    case Movement::straight:
    case Movement::curve:
    case Movement::lob: return origin + leg.way * ticks;
    case Movement::accelerate: return origin + along_and_aside(leg.way, curved(), 0);
    case Movement::wave: {
      // A bounce mirrors the swing too.
      const std::int64_t aside = leg.course.bounces % 2 == 0 ? curved() : -curved();
      return origin + along_and_aside(leg.way, std::int64_t{speed_of(leg).raw} * ticks, aside);
    }
    case Movement::steered: return drifted(origin, leg.way, ticks, arena_);
    case Movement::orbit: return polar(motion.extent, angle_at(leg, tick));
    case Movement::cone: break;
  }
  return {};
}

Stretch Trajectory::stretch_at(const Leg& leg, Tick tick) const {
  if (leg.turns()) return side_of_arc(leg, tick);
  const Movement movement = motion_of(leg).movement;
  const Vec from = position_at(leg, tick);
  const Vec step = position_at(leg, tick + 1) - from;
  if (is_free(movement)) return {from, step, leg.end - tick};
  if (movement != Movement::steered || step != leg.way) return {from, step, 1};
  // A drift stops at the edges.
  const std::int32_t inside = std::min(ticks_to_leave(from.x, step.x, arena_.size().x),
                                       ticks_to_leave(from.y, step.y, arena_.size().y)) -
                              1;
  return {from, step, std::max(std::min(leg.end - tick, inside), 1)};
}

Stretch Trajectory::side_of_arc(const Leg& leg, Tick tick) const {
  Stretch stretch = arc_of(leg).stretch_after(tick - leg.course.tick);
  stretch.from = stretch.from + leg.course.origin;
  stretch.ticks = std::clamp(leg.end - tick, 1, stretch.ticks);
  const Box way = Box::around(stretch.from, stretch.from + stretch.step * stretch.ticks);
  if (motion_of(leg).movement != Movement::steered || arena_.bounds().holds(way)) return stretch;
  // Like any drift, it stops at the edges.
  const Vec from = drifted(stretch.from, {}, 0, arena_);
  return {from, drifted(stretch.from, stretch.step, 1, arena_) - from, 1};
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

Course Trajectory::continued(const Leg& leg, Tick tick, Vec point, Angle angle,
                             std::int32_t clock) const {
  const Course& last = leg.course;
  const std::size_t phase = ballistics_.phase_at(clock);
  const Motion& motion = ballistics_.phases[phase];
  const bool goes_on = phase == leg.phase && !last.is_at_rest;
  const bool keeps_speed = goes_on || (last.speed_span == SpeedSpan::onward && motion.keeps_speed);
  return {.tick = tick,
          .origin = point,
          .speed = keeps_speed ? last.speed : motion.speed,
          .angle = phase == leg.phase ? angle : angle + motion.turn_by,
          .clock = static_cast<std::uint16_t>(clock),
          .bounces = last.bounces,
          .speed_span = keeps_speed ? last.speed_span : SpeedSpan::phase,
          .turn = goes_on ? last.turn : turn_of(motion, last.bounces)};
}

std::optional<Course> Trajectory::onward(const Leg& leg, Tick tick, Vec point, Angle angle,
                                         const std::optional<Stop>& stop) const {
  const std::int32_t clock = leg.clock_at(tick);
  const Motion& motion = motion_of(leg);
  const bool can_bounce = leg.course.bounces < motion.bounces && motion.movement != Movement::lob;
  if (clock >= ballistics_.lifetime_ticks || (stop && !can_bounce)) return std::nullopt;
  Course next = continued(leg, tick, point, stop ? stop->reflected(angle) : angle, clock);
  if (!is_free(motion.movement) && next.speed_span == SpeedSpan::phase)
    next.speed = ballistics_.phases[ballistics_.phase_at(clock)].speed;
  if (stop) {
    ++next.bounces;
    next.turn = {-next.turn.raw};
  }
  return next;
}

std::optional<Course> Trajectory::after(const Leg& leg) const {
  const Vec to = position_at(leg, leg.end);
  const std::optional<Stop> stop = stop_of(leg, position_at(leg, leg.end - 1), to);
  return onward(leg, leg.end, stop ? stop->point : to, leg.heading_at(leg.end), stop);
}

Course Trajectory::changed(const Leg& leg, Vec point, Angle angle,
                           const CourseChange& change) const {
  const std::int32_t clock = leg.course.is_at_rest ? leg.course.clock : leg.clock_at(change.tick);
  Course course = continued(leg, change.tick, point, change.angle.value_or(angle), clock);
  const Movement movement = motion_of(leg).movement;
  if (change.speed == Fixed{} && !is_attached(movement)) {
    course.put_at_rest();
  } else if (change.speed) {
    course.speed = *change.speed;
    course.speed_span = SpeedSpan::onward;
  }
  if (change.turn && is_free(movement) && !course.is_at_rest) course.turn = *change.turn;
  course = aimed(course, change.toward.value_or(arena_.snap_down(point)));
  course.angle = course.angle + change.turn_by;
  return course;
}

Course Trajectory::aimed(Course course, Vec target) const {
  course.origin = arena_.snap_down(course.origin);
  course.speed = drift_speed(course.speed);
  if (target != course.origin) course.angle = direction_of(target - course.origin);
  return course;
}

}  // namespace volley

#include "client_stub/library/flight.hpp"

namespace volley::client {
namespace {

LinearSegment segment_of(const Trajectory& trajectory, const Leg& leg, Tick tick) {
  const Motion& motion = trajectory.motion_of(leg);
  const bool is_straight = motion.movement == Movement::straight && motion.turn == TurnRate{};
  const Vec origin = trajectory.position_at(leg, tick);
  const Angle angle = trajectory.angle_at(leg, tick);
  return {.start = tick,
          .ticks = static_cast<std::uint32_t>(is_straight ? leg.end - tick : 1),
          .origin = origin,
          .step = trajectory.position_at(leg, tick + 1) - origin,
          .height = trajectory.height_at(leg, tick),
          .angle = angle,
          .turn = static_cast<std::int16_t>((trajectory.angle_at(leg, tick + 1) - angle).as_turn()),
          .age = static_cast<std::uint16_t>(leg.clock_at(tick)),
          .phase = leg.phase,
          .is_alive = true,
          .keeps_angle_and_height = motion.movement != Movement::lob && motion.turn == TurnRate{}};
}

}  // namespace

void Flight::find_segment(Tick tick, const Definitions& game) const {
  const Trajectory trajectory = game.trajectory(kind);
  // The usual case for a curve: the next tick of the same leg starts where the last one ended.
  if (segment.keeps_angle_and_height && tick == segment.start + 1 && leg && tick < leg->end) {
    segment.start = tick;
    segment.origin = segment.origin + segment.step;
    segment.step = trajectory.position_at(*leg, tick + 1) - segment.origin;
    ++segment.age;
    return;
  }

  const std::int32_t lifetime = game.bullet_kinds[kind].ballistics.lifetime_ticks;
  segment = {.start = tick, .ticks = tick < course.tick ? 1U : INT32_MAX};
  if (tick < course.tick || tick - course.tick >= lifetime - course.clock) return;
  Leg& now = leg && leg->course.tick <= tick ? *leg : leg.emplace(trajectory.begin(course));
  // A leg with no closed form continues until the server sends the next course.
  while (tick >= now.end && is_closed_form(trajectory.motion_of(now).movement)) {
    const std::optional<Course> next = trajectory.after(now);
    if (!next) return;
    now = trajectory.begin(*next);
  }
  segment = segment_of(trajectory, now, tick);
}

Tick Flight::end(const Definitions& game) const {
  const Trajectory trajectory = game.trajectory(kind);
  for (Leg last = trajectory.begin(course); is_closed_form(trajectory.motion_of(last).movement);) {
    const std::optional<Course> next = trajectory.after(last);
    if (!next) return last.end;
    last = trajectory.begin(*next);
  }
  return course.tick + (game.bullet_kinds[kind].ballistics.lifetime_ticks - course.clock);
}

}  // namespace volley::client

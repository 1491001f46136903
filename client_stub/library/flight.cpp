#include "client_stub/library/flight.hpp"

namespace volley::client {
namespace {

Glide glide_of(const Trajectory& trajectory, const Leg& leg, Tick tick) {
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
          .only_bends = motion.movement != Movement::lob && motion.turn == TurnRate{}};
}

}  // namespace

void Flight::find_glide(Tick tick, const Definitions& game) const {
  const Trajectory trajectory = game.trajectory(kind);
  // The usual case for a curve: the next tick of the same leg starts where the last one ended.
  if (glide.only_bends && tick == glide.start + 1 && leg && tick < leg->end) {
    glide.start = tick;
    glide.origin = glide.origin + glide.step;
    glide.step = trajectory.position_at(*leg, tick + 1) - glide.origin;
    ++glide.age;
    return;
  }

  const std::int32_t lifetime = game.bullet_kinds[kind].ballistics.lifetime_ticks;
  glide = {.start = tick, .ticks = tick < course.tick ? 1U : INT32_MAX};
  if (tick < course.tick || tick - course.tick >= lifetime - course.clock) return;
  Leg& now = leg && leg->course.tick <= tick ? *leg : leg.emplace(trajectory.begin(course));
  // Any other leg goes on until the server sends the next.
  while (tick >= now.end && is_closed_form(trajectory.motion_of(now).movement)) {
    const std::optional<Course> next = trajectory.after(now);
    if (!next) return;
    now = trajectory.begin(*next);
  }
  glide = glide_of(trajectory, now, tick);
}

}  // namespace volley::client

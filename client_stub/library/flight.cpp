#include "client_stub/library/flight.hpp"

namespace volley::client {

std::optional<Bullet> Flight::at(Instant time, LifeId id, const Definitions& game) const {
  const Tick tick = time.tick;
  const std::int32_t lifetime = game.bullet_kinds[kind].ballistics.lifetime_ticks;
  if (tick < course.tick || tick - course.tick >= lifetime - course.clock) return std::nullopt;
  const Trajectory trajectory = game.trajectory(kind);
  Leg& now = leg && leg->course.tick <= tick ? *leg : leg.emplace(trajectory.begin(course));
  // Any other leg goes on until the server sends the next.
  while (tick >= now.end && is_closed_form(trajectory.motion_of(now).movement)) {
    const std::optional<Course> next = trajectory.after(now);
    if (!next) return std::nullopt;
    now = trajectory.begin(*next);
  }

  Bullet bullet{.id = id,
                .kind = kind,
                .seat = seat,
                .phase = now.phase,
                .motion = &trajectory.motion_of(now),
                .position = trajectory.position_at(now, tick),
                .angle = trajectory.angle_at(now, tick),
                .height = trajectory.height_at(now, tick),
                .age = now.clock_at(tick)};
  if (time.moment > 0) {
    bullet.position = between(bullet.position, trajectory.position_at(now, tick + 1), time.moment);
    const std::int64_t turn = (trajectory.angle_at(now, tick + 1) - bullet.angle).as_turn();
    bullet.angle = bullet.angle + Angle::wrapped(turn * time.moment / whole_tick);
  }
  return bullet;
}

}  // namespace volley::client

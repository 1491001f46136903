#include "client_stub/library/forecast.hpp"

namespace volley::client {

Forecast::Forecast(const Replica& replica, const Obstacles& obstacles)
    : replica_(replica), obstacles_(obstacles) {
  const Tick longest_ago = replica.tick().value_or(Tick{}) - replica.game().tick_rate / 2;
  settled_ = std::max(replica.complete_tick().value_or(longest_ago), longest_ago);
}

std::optional<Obstruction> Forecast::blocker_of(const Flight& flight, const Bullet& bullet,
                                                Tick tick) const {
  const Movement movement = bullet.motion->movement;
  if (movement == Movement::lob || is_attached(movement) || bullet.step == Vec{})
    return std::nullopt;
  const Allegiance allegiance = replica_.allegiance_of(flight.seat);
  const auto stops = [&](const Blocker& blocker) {
    const EntityState* state = replica_.entities().newest(blocker.id);
    const bool is_shooter =
        allegiance.team == neutral_side && blocker.box.holds(flight.course.origin);
    return blocker.stops_bullets_of(allegiance.side) && state != nullptr && state->tick <= tick &&
           !is_shooter;
  };
  const Vec to = bullet.position + bullet.step;
  const auto blocked = obstacles_.cast_at_blockers(bullet.position, to, stops);
  const auto wall = blocked ? obstacles_.arena().cast(bullet.position, to) : std::nullopt;
  return wall && blocked && wall->moment <= blocked->stop.moment ? std::nullopt : blocked;
}

std::optional<Bullet> Forecast::at(const Flight& flight, Instant time, LifeId id) const {
  const Definitions& game = replica_.game();
  // After a long silence, the forecast is for the latest second.
  const Tick first = std::max({settled_, flight.course.tick, time.tick - game.tick_rate});
  if (!flight.segment.covers(first)) std::ignore = flight.at({first}, id, game);
  Flight ahead = flight;
  for (Tick tick = first; tick <= time.tick; tick = tick + 1) {
    const std::optional<Bullet> bullet = ahead.at({tick}, id, game);
    if (!bullet) return std::nullopt;
    if (tick == first && ahead.segment.covers(time.tick)) {
      // It flies straight all the while, as most do, so one test can clear its whole way.
      const Vec last = bullet->position + bullet->step * (time.tick + 1 - first);
      if (!obstacles_.cast_at_blockers(bullet->position, last, [](const Blocker& blocker) {
            return blocker.blocks.bullets;
          }))
        break;
    }
    const std::optional<Obstruction> blocked = blocker_of(ahead, *bullet, tick);
    if (!blocked) continue;
    if (tick == time.tick) {
      time.moment = std::min(time.moment, blocked->stop.moment);
      break;
    }

    // One with health takes the hit, which uses up most bullets.
    const bool is_target = replica_.entities().newest(blocked->blocker)->health > 0;
    auto course = ahead.leg && !is_target ? game.trajectory(ahead.kind)
                                                .onward(*ahead.leg, tick + 1, blocked->stop.point,
                                                        bullet->angle, blocked->stop)
                                          : std::nullopt;
    if (!course) return std::nullopt;
    course->origin = game.arena.snap_down(course->origin);
    ahead = {.course = *course, .kind = flight.kind, .seat = flight.seat, .plan = flight.plan};
  }
  return ahead.at(time, id, game);
}

}  // namespace volley::client

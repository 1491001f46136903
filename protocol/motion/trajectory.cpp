#include "protocol/motion/trajectory.hpp"

#include <algorithm>

namespace volley {
namespace {

std::int32_t ticks_to_leave(Fixed from, Fixed velocity, Fixed side) {
  if (velocity.raw == 0) return INT32_MAX;
  const std::int32_t moves_inside =
      velocity.raw > 0 ? (side.raw - 1 - from.raw) / velocity.raw : from.raw / -velocity.raw;
  return moves_inside + 1;
}

}  // namespace

Trajectory trajectory_of(const Launch& launch, Ballistics ballistics, const Arena& arena) {
  const Vec velocity = polar(ballistics.speed, launch.angle);
  const std::int32_t life_ticks = std::min(
      {ballistics.lifetime_ticks, ticks_to_leave(launch.origin.x, velocity.x, arena.size().x),
       ticks_to_leave(launch.origin.y, velocity.y, arena.size().y)});
  return {.start = launch.tick,
          .end = launch.tick + life_ticks,
          .origin = launch.origin,
          .velocity = velocity};
}

}  // namespace volley

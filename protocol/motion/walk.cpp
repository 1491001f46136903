#include "protocol/motion/walk.hpp"

namespace volley {

Vec stride(const Intent& intent, const Gait& gait, Ratio boost, Dash& dash, Vec& momentum) {
  dash.advance(gait.dash, intent);
  if (dash.moving()) return polar(gait.dash.speed, dash.heading);
  if (intent.throttle == 0) return {};

  const auto throttled = [&](Fixed full) {
    return polar(boost.of_speed(full) * intent.throttle / Intent::full_throttle, intent.heading);
  };
  if (gait.acceleration == Fixed{}) return throttled(gait.speed);
  // An impulse may have taken it past its top speed, which only drag and braking undo.
  const Fixed most = std::max(boost.of_speed(gait.speed), length_of(momentum));
  momentum = limited(momentum + throttled(gait.acceleration), most);
  return {};
}

Body walk(const Body& body, Vec stride, Fixed radius, Drag drag, const Obstacles& obstacles,
          EntityId own) {
  const Vec before = body.position + body.remainder;
  const Vec from = obstacles.has_blockers() ? obstacles.pushed_out(before, radius, own) : before;
  if (from == before && stride == Vec{} && body.momentum == Vec{})
    return {.position = body.position, .remainder = body.remainder};
  const Vec way = stride + body.momentum;
  const Vec exact = obstacles.slide(from, way, radius);
  const Vec position = obstacles.arena().snap(exact);
  Body moved{.position = position, .step = position - body.position, .remainder = exact - position};
  if (body.momentum == Vec{}) return moved;

  moved.momentum = scaled(body.momentum, drag.kept, Drag::none);
  for (const auto axis : {&Vec::x, &Vec::y}) {
    const std::int64_t cut_short = (from.*axis + way.*axis - exact.*axis).raw;
    if (cut_short * (body.momentum.*axis).raw > 0) moved.momentum.*axis = {};
  }
  return moved;
}

}  // namespace volley

#include "protocol/motion/walk.hpp"

namespace volley {

Vec stride(const Intent& intent, Fixed full_speed, const DashRules& rules, Dash& dash) {
  dash.advance(rules, intent);
  if (dash.moving()) return polar(rules.speed, dash.heading);
  if (intent.throttle == 0) return {};
  return polar(full_speed * intent.throttle / Intent::full_throttle, intent.heading);
}

Body walk(const Body& body, Vec stride, Fixed radius, const Arena& arena) {
  if (stride == Vec{}) return {.position = body.position, .remainder = body.remainder};

  const Vec exact = arena.slide(body.position + body.remainder, stride, radius);
  const Vec position = arena.snap(exact);
  return {.position = position, .step = position - body.position, .remainder = exact - position};
}

}  // namespace volley

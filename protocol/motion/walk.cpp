#include "protocol/motion/walk.hpp"

#include <algorithm>

namespace volley {

Body walk(const Body& body, const Intent& intent, Build build, const Arena& arena) {
  if (intent.throttle == 0) return {.position = body.position, .remainder = body.remainder};

  const Fixed speed = build.speed * intent.throttle / Intent::full_throttle;
  Vec exact = body.position + body.remainder + polar(speed, intent.heading);
  exact.x = std::clamp(exact.x, build.radius, arena.size().x - build.radius);
  exact.y = std::clamp(exact.y, build.radius, arena.size().y - build.radius);
  const Vec position = arena.snap(exact);
  return {.position = position, .step = position - body.position, .remainder = exact - position};
}

}  // namespace volley

// A body's movement over one tick.
#pragma once

#include "protocol/motion/dash.hpp"
#include "protocol/motion/obstacles.hpp"
#include "protocol/motion/ratio.hpp"

namespace volley {

/// How quickly a body loses its momentum.
struct Drag {
  static constexpr std::int32_t none = 1 << 24;

  std::int32_t kept = none;  // The share that outlasts a tick, out of `none`.
};

/// How a class of player moves. Speeds are per tick.
struct Gait {
  Fixed speed;
  /// Per tick squared. If it is 0, the player has their speed at once.
  Fixed acceleration;
  Drag drag;
  DashRules dash;
};

struct Body {
  Vec position;  // On the arena's lattice.
  Vec step;      // The last tick's change of position.
  /// The rounding error from snapping. Carrying it over keeps speeds exact over time.
  Vec remainder;
  /// The velocity that it keeps from tick to tick, from acceleration and impulses.
  Vec momentum;
};

[[nodiscard]] inline Vec with_impulse(Vec momentum, Vec impulse) {
  return limited(momentum + impulse, max_speed);
}

/// Advances `dash` by a tick, and accelerates `momentum`. Returns the displacement that the player
/// asks for besides, by walking or dashing. `boost` is the modifier of their speed.
[[nodiscard]] Vec stride(const Intent& intent, const Gait& gait, Ratio boost, Dash& dash,
                         Vec& momentum);

/// Returns the body after moving by `stride` and its momentum, sliding along the obstacles. A
/// blocker that overlaps it, other than its `own`, first pushes it out.
[[nodiscard]] Body walk(const Body& body, Vec stride, Fixed radius, Drag drag,
                        const Obstacles& obstacles, EntityId own = {});

}  // namespace volley

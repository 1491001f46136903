// A body's movement over one tick.
#pragma once

#include "protocol/motion/arena.hpp"
#include "protocol/motion/dash.hpp"

namespace volley {

struct BodySpec {
  Fixed radius;
  Fixed speed;  // Per tick, at full throttle.
};

struct Body {
  Vec position;  // On the arena's lattice.
  Vec step;      // The last tick's change of position.
  /// The rounding error from snapping. Carrying it over keeps speeds exact over time.
  Vec remainder;
};

/// Advances `dash` by a tick, and returns the displacement that the player asks for in that tick,
/// whether walking or dashing.
[[nodiscard]] Vec stride(const Intent& intent, Fixed full_speed, const DashRules& rules,
                         Dash& dash);

/// Returns the body after moving by `stride`, sliding along walls and edges.
[[nodiscard]] Body walk(const Body& body, Vec stride, Fixed radius, const Arena& arena);

}  // namespace volley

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
  Vec position;   // On the arena's lattice.
  Vec step;       // The last tick's change of position.
  Vec remainder;  // What snapping left over. Carrying it keeps speeds exact over time.
};

/// The tick's movement that a player asks for, on foot or in a dash, which this moves on.
[[nodiscard]] Vec stride(const Intent& intent, Fixed full_speed, const DashRules& rules,
                         Dash& dash);

/// The body one tick later. It slides along walls and edges.
[[nodiscard]] Body walk(const Body& body, Vec stride, Fixed radius, const Arena& arena);

}  // namespace volley

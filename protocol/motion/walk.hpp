// A player's movement over one tick.
#pragma once

#include "protocol/motion/arena.hpp"
#include "protocol/motion/intent.hpp"

namespace volley {

struct Build {
  Fixed radius;
  Fixed speed;  // Per tick, at full throttle.
};

struct Body {
  Vec position;   // On the arena's lattice.
  Vec step;       // The last tick's change of position.
  Vec remainder;  // What snapping left over. Carrying it keeps speeds exact over time.
};

/// The body one tick later. It slides along the arena's edges.
[[nodiscard]] Body walk(const Body& body, const Intent& intent, Build build, const Arena& arena);

}  // namespace volley

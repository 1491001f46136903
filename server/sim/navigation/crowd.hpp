// How walkers keep apart.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

struct Spacing {
  Vec stride;
  bool is_packed = false;  // It overlaps so many others that a push cannot part them.
};

/// Adds to `approach` a push away from those that the walker overlaps. It keeps to the result for
/// `ticks`.
[[nodiscard]] Spacing push_apart(World& world, Entity walker, Vec approach, std::int32_t ticks);

/// The same for a walker in a crowd, which also waits behind the chasers that are between it and a
/// goal at that distance.
[[nodiscard]] Spacing queue_up(World& world, Entity walker, Vec approach, Fixed distance,
                               std::int32_t ticks);

}  // namespace volley::sim

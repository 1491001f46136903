// A digest of a world, for telling whether two runs have stayed the same.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// It goes up whenever the same game, seed and inputs come to give another hash. A replay can be
/// run again only by the version that recorded it.
constexpr std::uint32_t version = 1;

/// Cheap enough for every tick: the players, the generator, and how many things there have been.
[[nodiscard]] std::uint64_t quick_hash(const World& world);

/// Covers all that can affect play but the trails, which only repeat earlier ticks. It leaves out
/// slots, pool counters and session ids.
[[nodiscard]] std::uint64_t state_hash(const World& world);

}  // namespace volley::sim

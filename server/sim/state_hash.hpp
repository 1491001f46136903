// Digests of a world, for telling whether two runs have stayed the same.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// It goes up, once in a release, if the same game, seed and inputs come to give another hash.
constexpr std::uint32_t version = 2;

/// Cheap enough for every tick: the players, the generator, and how many things there have been.
[[nodiscard]] std::uint64_t quick_hash(const World& world);
/// Covers all that can affect play. It leaves out slots, pool counters and session ids.
[[nodiscard]] std::uint64_t state_hash(const World& world);

}  // namespace volley::sim

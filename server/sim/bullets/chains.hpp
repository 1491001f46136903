// Starts chains of lightning, and makes their jumps.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// `first` is the target that the bullet hit. If a pool refuses, which it counts, there is no
/// chain.
void start_chain(World& world, Chain chain, const Target& first);

void advance_chains(World& world, Rules& rules);

}  // namespace volley::sim

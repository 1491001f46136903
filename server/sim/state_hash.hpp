// A digest of a world, for telling whether two runs have stayed the same.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// Covers all that can affect play. It leaves out slots, pool counters and session ids.
[[nodiscard]] std::uint64_t state_hash(const World& world);

}  // namespace volley::sim

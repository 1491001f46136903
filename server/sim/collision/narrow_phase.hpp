// The work that is done one bullet at a time: exact tests for those that are near a target, and the
// moves of those that curve, steer or end in this tick.
#pragma once

#include <span>

#include "server/sim/world.hpp"

namespace volley::sim {

/// A bullet that needs more in this tick than adding its velocity.
struct Candidate {
  BulletRow row;
  PoolIndex pool = 0;
  std::uint16_t phase_id = 0;
  Allegiance allegiance;
};

/// For bullets of one phase that have just had their velocity added. It completes their moves, runs
/// their watchers, and lists their contacts and deferred actions.
void run_narrow_phase(World& world, std::span<const Candidate> group);

}  // namespace volley::sim

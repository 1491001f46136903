// The part of the pass that is done one bullet at a time: for those that are near a target, or due.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// A bullet that needs more in this tick than adding its velocity.
struct Candidate {
  BulletRow row;
  PoolIndex pool = 0;
  std::uint16_t phase_id = 0;
  Allegiance allegiance;
};

/// For bullets of one phase that have just had their velocity added. Finishes their moves if there
/// is more to them, and lists their contacts and appointments.
void run_narrow_phase(World& world, std::span<const Candidate> group);

}  // namespace volley::sim

// What bullets do after the hits of a tick: their timers, bounces, changes of phase and ends.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

void run_deferred_actions(World& world);

/// Skips to the bullet's next phase. In its last, it dies with `Cause::trigger`.
void trigger_bullet(World& world, BulletRef bullet);

/// Ends the swords and cones whose owners have died or left.
void retire_orphans(World& world);

}  // namespace volley::sim

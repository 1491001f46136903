// What bullets do after the hits of a tick: their timers, bounces, changes of phase and ends.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// Works through `world.scratch.deferred_actions`.
void run_deferred_actions(World& world, Rules& rules);
/// Skips to the bullet's next phase. In its last phase, it dies with `Cause::trigger`.
void trigger_bullet(World& world, Rules& rules, BulletRef bullet);
/// Retires the swords and cones whose owners have died or left, and moves those of teleported ones.
void settle_attached_bullets(World& world);

}  // namespace volley::sim

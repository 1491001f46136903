// Makes, carries out and ends the `Plan`s of bullets.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// Null for most bullets.
[[nodiscard]] inline const Plan* plan_of(const World& world, const BehaviourState& state) {
  return state.extras.plan == pool::Handle{} ? nullptr : world.plans.get(state.extras.plan);
}

/// For a living bullet, and a tick that has yet to come. Returns false if its plan is full.
bool announce(World& world, BulletRef bullet, const CourseChange& change);
/// Has the bullet head, as it enters that phase, for where its nearest foe is now.
void aim_ahead(World& world, const Bullet& bullet, std::uint8_t phase);

/// Returns the point that the bullet's plan has for the phase, or nullopt.
[[nodiscard]] std::optional<Vec> aim_for(const World& world, const BehaviourState& state,
                                         std::size_t phase);
/// Forgets an aim that was for this phase or an earlier one.
void drop_aim_for(World& world, BehaviourState& state, std::uint8_t phase);
/// Makes the changes that are due, if the bullet is still alive.
void follow_plan(World& world, BulletRef bullet);

}  // namespace volley::sim

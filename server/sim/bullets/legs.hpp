// Puts a bullet on a leg: a stretch of its flight that has one course. See `Trajectory`.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// For a course that follows from the launch or the last leg by formula. It sets the hot columns.
void begin_leg(World& world, BulletRef bullet, BulletRow row, const Course& course);
/// For any other course. It is rounded to what the wire can carry, and listed in the events.
void revise_course(World& world, BulletRef bullet, BulletRow row, Course course);
/// For a course that follows from the bullet's plan, and that the wire can carry as it is.
void begin_planned_leg(World& world, BulletRef bullet, BulletRow row, const Course& course);
/// Sets the bullet's `Due` column, and when its next timer is.
void schedule(World& world, BulletRow row);

/// Whether a phase's bullets need the narrow phase in every tick.
[[nodiscard]] inline bool is_due_every_tick(const Motion& motion, const Phase& phase) {
  return (!is_free(motion.movement) && motion.movement != Movement::lob) ||
         !phase.watchers.empty() || (phase.solid && motion.radius > max_covered_radius);
}

/// Puts a bullet whose movement is attached where its owner's position says.
void put_with_owner(World& world, BulletRef bullet, BulletRow row, Entity owner);

}  // namespace volley::sim

// Puts a bullet on a leg: a stretch of its flight that has one course. See `Trajectory`.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// For a course that follows from the launch or the last leg by formula. It sets the hot columns.
void begin_leg(World& world, BulletRef bullet, BulletRow row, const Course& course);
/// For any other course. It is rounded to what the wire can carry, and listed in the events.
void revise_course(World& world, BulletRef bullet, BulletRow row, Course course);
/// Sets the bullet's `Due` column, and when its next timer is.
void schedule(World& world, BulletRow row);

/// Puts a bullet whose movement is attached where its owner's position says.
void put_with_owner(World& world, BulletRef bullet, BulletRow row, Entity owner);

}  // namespace volley::sim

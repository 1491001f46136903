// Puts a bullet on a course, and tells the clients of those that they cannot work out.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// For a course that the clients know too. It sets all of the hot columns.
void begin_leg(World& world, BulletRef bullet, BulletRow row, const Course& course);

/// For one that they must be told, which starts from the nearest that the wire can name.
void revise_course(World& world, BulletRef bullet, BulletRow row, Course course);

/// Tells them again where a steered bullet is heading, which changes nothing for the bullet.
void correct_clients(World& world, BulletRef bullet, BulletRow row);

/// Works out when the bullet next needs attention.
void schedule(World& world, BulletRow row);

/// Whether a phase has to be looked at in every tick.
[[nodiscard]] inline bool is_due_every_tick(const Motion& motion, const Phase& phase) {
  return (motion.movement != Movement::straight && motion.movement != Movement::lob) ||
         !phase.watchers.empty() || (phase.solid && motion.radius > max_covered_radius);
}

}  // namespace volley::sim

// Hits along a line at once: a bullet that flies its whole length in its one tick, and leaves a
// flash.
#pragma once

#include "server/sim/bullets/lifecycle.hpp"
#include "server/sim/collision/hits.hpp"

namespace volley::sim::behaviours {

class Beam : public Behaviour {
 public:
  explicit Beam(Parameters& read)
      : length_(read.length("length", {.least = 1, .most = max_speed.to_double()})) {}

  void shape(Motion& motion, Phase& /*phase*/) const override {
    motion.speed = length_;
    motion.beam = volley::Beam::to_first_target;
  }

  void on_death(World& world, Rules& /*rules*/, const Bullet& bullet,
                Death /*death*/) const override {
    if (const BulletLife* life = find_bullet(world, bullet.ref))
      add_flash(world, Flash::Shape::beam, bullet.kind, life->launch.origin, bullet.position);
  }

 private:
  Fixed length_;
};

}  // namespace volley::sim::behaviours

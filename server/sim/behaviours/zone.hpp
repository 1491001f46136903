// Touches nothing, and hurts all within its radius at an interval.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"
#include "server/sim/collision/hits.hpp"

namespace volley::sim::behaviours {

class Zone : public Behaviour {
 public:
  explicit Zone(Parameters& read) : Behaviour(Timer{.every = read.time("interval")}) {}

  void shape(Motion& /*motion*/, Phase& phase) const override { phase.solid = false; }

  void act(World& world, Rules& rules, const Bullet& bullet) const override {
    strike_area(world, rules, bullet, world.motion_of(bullet).radius, world.damage_of(bullet));
  }
};

}  // namespace volley::sim::behaviours

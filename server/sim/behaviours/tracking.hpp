// Sticks to one foe: flies straight to it, stays on it, and never takes another.
#pragma once

#include "server/sim/behaviours/steering.hpp"

namespace volley::sim::behaviours {

class Tracking : public Steering {
 public:
  explicit Tracking(Parameters& read)
      : range_(read.range()),
        cooldown_ticks_(read.time("cooldown", {.least = instant, .fallback = 0.5})) {}

  void shape(Motion& motion, Phase& phase) const override {
    Steering::shape(motion, phase);
    phase.cooldown_ticks = cooldown_ticks_;
  }

  [[nodiscard]] Vec steer(World& world, Helm& helm) const override {
    const Actor* target = helm.mind.target == EntityRef{}
                              ? seek(world, helm, range_, helm.phase_age - 1)
                              : world.actor(helm.mind.target);
    return target != nullptr ? fly_to(helm, position_of(world, helm, *target)) : fly_on(helm);
  }

 private:
  Fixed range_;
  std::int32_t cooldown_ticks_;
};

}  // namespace volley::sim::behaviours

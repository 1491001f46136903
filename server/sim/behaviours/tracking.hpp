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

  [[nodiscard]] Vec steer(World& world, SteeringContext& context) const override {
    const Entity target = context.state.target == EntityRef{}
                              ? seek(world, context, range_, context.phase_age - 1)
                              : world.find_in_play(context.state.target);
    return target ? fly_to(context, position_of(world, context, target)) : fly_on(context);
  }

 private:
  Fixed range_;
  std::int32_t cooldown_ticks_;
};

}  // namespace volley::sim::behaviours

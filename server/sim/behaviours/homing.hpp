// Turns towards the nearest foe after a delay, and finds another when that one is dead or pierced.
#pragma once

#include "server/sim/behaviours/steering.hpp"

namespace volley::sim::behaviours {

class Homing : public Steering {
 public:
  explicit Homing(Parameters& read)
      : delay_ticks_(read.time("delay", {.fallback = 0})),
        turn_(read.turn_rate("turn_rate", {.least = 0, .fallback = 180})),
        range_(read.range()) {}

  [[nodiscard]] Vec steer(World& world, Helm& helm) const override {
    const std::int32_t ticks = helm.phase_age - delay_ticks_ - 1;
    if (ticks < 0) return fly_on(helm);
    const Actor* target = world.actor(helm.mind.target);
    if (target == nullptr || spares(world, helm.source, &helm.mind, target->id))
      target = seek(world, helm, range_, ticks);
    if (target != nullptr) {
      const std::int64_t most = turn_.over(ticks + 1) - turn_.over(ticks);
      const std::int64_t wanted =
          (direction_of(position_of(world, helm, *target) - helm.position) - helm.mind.angle)
              .as_turn();
      helm.mind.angle = helm.mind.angle + Angle::wrapped(std::clamp(wanted, -most, most));
    }
    return fly_on(helm);
  }

 private:
  std::int32_t delay_ticks_;
  TurnRate turn_;
  Fixed range_;
};

}  // namespace volley::sim::behaviours

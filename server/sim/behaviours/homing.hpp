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

  [[nodiscard]] Vec steer(World& world, SteeringContext& context) const override {
    const std::int32_t ticks = context.phase_age - delay_ticks_ - 1;
    if (ticks < 0) return fly_on(context);
    Entity target = world.find_in_play(context.state.target);
    if (!target || spares(world, context.source, &context.state, target.id()))
      target = seek(world, context, range_, ticks);
    if (target) {
      const std::int64_t most = turn_.over(ticks + 1) - turn_.over(ticks);
      const std::int64_t wanted =
          (direction_of(position_of(world, context, target) - context.position) -
           context.state.angle)
              .as_turn();
      context.state.angle = context.state.angle + Angle::wrapped(std::clamp(wanted, -most, most));
    }
    return fly_on(context);
  }

 private:
  std::int32_t delay_ticks_;
  TurnRate turn_;
  Fixed range_;
};

}  // namespace volley::sim::behaviours

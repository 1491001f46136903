// Flies out, then back to wherever its owner is, who catches it.
#pragma once

#include "server/sim/behaviours/steering.hpp"

namespace volley::sim::behaviours {

class Returning : public Steering {
 public:
  explicit Returning(Parameters& read) : out_ticks_(read.time("after", {})) {}

  [[nodiscard]] Vec steer(World& world, SteeringContext& context) const override {
    const Entity owner =
        context.phase_age > out_ticks_ ? world.find_in_play(context.source.owner) : Entity();
    if (!owner) return fly_on(context);
    const Vec step = fly_to(context, owner.position());
    context.is_spent = context.position + step == owner.position();
    return step;
  }

 private:
  std::int32_t out_ticks_;
};

}  // namespace volley::sim::behaviours

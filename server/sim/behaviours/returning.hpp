// Flies out, then back to wherever its owner is, who catches it.
#pragma once

#include "server/sim/behaviours/steering.hpp"

namespace volley::sim::behaviours {

class Returning : public Steering {
 public:
  explicit Returning(Parameters& read) : out_ticks_(read.time("after", {})) {}

  [[nodiscard]] Vec steer(World& world, Helm& helm) const override {
    const Actor* owner = helm.phase_age > out_ticks_ ? world.actor(helm.source.owner) : nullptr;
    if (owner == nullptr) return fly_on(helm);
    const Vec step = fly_to(helm, owner->body.position);
    helm.is_spent = helm.position + step == owner->body.position;
    return step;
  }

 private:
  std::int32_t out_ticks_;
};

}  // namespace volley::sim::behaviours

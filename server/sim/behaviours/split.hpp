// Fires sub-bullets as it dies.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"
#include "server/sim/bullets/patterns.hpp"

namespace volley::sim::behaviours {

class Split : public Behaviour {
 public:
  explicit Split(Parameters& read) : pattern_(read.pattern()), causes_(read) {}

  void on_death(World& world, Rules& /*rules*/, const Bullet& bullet, Death death) const override {
    if (causes_.include(death.cause)) emit(world, pattern_, bullet, 0, death.victim);
  }

  [[nodiscard]] std::optional<SubBullets> sub_bullets(std::int32_t /*phase_ticks*/) const override {
    return SubBullets{.pattern = &pattern_, .count = pattern_.pellets, .at_death = true};
  }

 private:
  Pattern pattern_;
  Parameters::Causes causes_;
};

}  // namespace volley::sim::behaviours

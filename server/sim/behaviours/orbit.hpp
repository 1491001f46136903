// A sword that circles its owner, and hits along the arc that it sweeps.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"

namespace volley::sim::behaviours {

class Orbit : public Behaviour {
 public:
  explicit Orbit(Parameters& read)
      : distance_(read.length("distance")),
        blade_(std::min(read.length("blade", {.fallback = 0}), distance_)),
        turn_(read.turn_rate("turn_rate", {.fallback = 360})),
        cooldown_ticks_(read.time("cooldown", {.least = instant, .fallback = 0.5})) {}

  void shape(Motion& motion, Phase& phase) const override {
    motion.movement = Movement::orbit;
    motion.extent = distance_;
    motion.blade = blade_;
    motion.turn = turn_;
    phase.cooldown_ticks = cooldown_ticks_;
  }

 private:
  Fixed distance_;
  Fixed blade_;
  TurnRate turn_;
  std::int32_t cooldown_ticks_;
};

}  // namespace volley::sim::behaviours

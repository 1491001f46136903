// Swings from side to side of its line.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"

namespace volley::sim::behaviours {

class Wave : public Behaviour {
 public:
  explicit Wave(Parameters& read)
      : amplitude_(read.length("amplitude")), ticks_(read.time("period")) {}

  void shape(Motion& motion, Phase& /*phase*/) const override {
    motion.movement = Movement::wave;
    motion.extent = amplitude_;
    motion.period_ticks = ticks_;
  }

 private:
  Fixed amplitude_;
  std::int32_t ticks_;
};

}  // namespace volley::sim::behaviours

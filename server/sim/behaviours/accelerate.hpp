// Changes speed evenly, and then keeps the new one.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"

namespace volley::sim::behaviours {

class Accelerate : public Behaviour {
 public:
  explicit Accelerate(Parameters& read) : to_(read.speed("to")), ticks_(read.time("over")) {}

  void shape(Motion& motion, Phase& /*phase*/) const override {
    motion.movement = Movement::accelerate;
    motion.final_speed = to_;
    motion.period_ticks = ticks_;
  }

 private:
  Fixed to_;
  std::int32_t ticks_;
};

}  // namespace volley::sim::behaviours

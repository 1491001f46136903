// Turns at a steady rate.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"

namespace volley::sim::behaviours {

class Curve : public Behaviour {
 public:
  explicit Curve(Parameters& read) : turn_(read.turn_rate("turn_rate", {})) {}

  void shape(Motion& motion, Phase& /*phase*/) const override {
    motion.movement = Movement::curve;
    motion.turn = turn_;
  }

 private:
  TurnRate turn_;
};

}  // namespace volley::sim::behaviours

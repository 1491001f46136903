// Flies over walls and targets, and comes down where it was aimed.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"

namespace volley::sim::behaviours {

class Lob : public Behaviour {
 public:
  explicit Lob(Parameters& read) : height_(read.length("height", {.fallback = 100})) {}

  void shape(Motion& motion, Phase& phase) const override {
    motion.movement = Movement::lob;
    motion.extent = height_;
    phase.solid = false;
  }

 private:
  Fixed height_;
};

}  // namespace volley::sim::behaviours

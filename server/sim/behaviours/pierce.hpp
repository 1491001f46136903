// Passes through some targets, hitting each once, and stops at the next.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"

namespace volley::sim::behaviours {

class Pierce : public Behaviour {
 public:
  explicit Pierce(Parameters& read)
      : targets_(read.count("targets", {.least = 1, .most = 10'000})) {}

  void shape(Motion& motion, Phase& phase) const override {
    phase.pierces = targets_;
    if (motion.beam != volley::Beam::none) motion.beam = volley::Beam::through_targets;
  }

 private:
  std::int32_t targets_;
};

}  // namespace volley::sim::behaviours

// Comes back off walls and edges.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"

namespace volley::sim::behaviours {

class Bounce : public Behaviour {
 public:
  explicit Bounce(Parameters& read)
      : times_(read.count("times", {.least = 1, .most = max_bounces})) {}

  void shape(Motion& motion, Phase& /*phase*/) const override {
    motion.bounces = static_cast<std::uint8_t>(times_);
  }

 private:
  std::int32_t times_;
};

}  // namespace volley::sim::behaviours

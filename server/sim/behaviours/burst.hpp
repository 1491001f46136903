// Fires a number of timed shots of sub-bullets, each at the nearest foe.
#pragma once

#include "server/sim/behaviours/periodic.hpp"

namespace volley::sim::behaviours {

class Burst : public Periodic {
 public:
  explicit Burst(Parameters& read)
      : Periodic{{.first = read.time("delay", {.least = instant, .fallback = instant}),
                  .every = read.time("interval"),
                  .times = read.count("shots", {.least = 1, .most = max_lifetime_ticks})},
                 read.pattern(/*usually_aimed=*/true)} {}
};

}  // namespace volley::sim::behaviours

// Lightning: from its first hit it jumps on to other foes, never to one twice.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"
#include "server/sim/bullets/chains.hpp"

namespace volley::sim::behaviours {

class Chain : public Behaviour {
 public:
  explicit Chain(Parameters& read)
      : chain_{.delay_ticks = read.time("delay", {.most = 5, .fallback = 0.05}),
               .jumps_left = read.count("jumps", {.least = 1, .most = 64}),
               .range = read.range(),
               .range_left = read.length("total_range", {.most = longest, .fallback = longest}),
               .kept = {Ratio::one - read.ratio("falloff", {.most = 1, .fallback = 0}).raw}} {}

  void on_hit(World& world, Rules& /*rules*/, const Strike& strike) const override {
    if (!strike.is_first) return;
    sim::Chain chain = chain_;
    chain.bullet = strike.bullet;
    chain.damage = strike.damage;
    start_chain(world, chain, strike.target);
  }

 private:
  static constexpr double longest = 262'144;

  sim::Chain chain_;
};

}  // namespace volley::sim::behaviours

// Picks the point for a later phase whose heading is aimed. The loader adds it, and no file names
// it.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"
#include "server/sim/bullets/plans.hpp"

namespace volley::sim::behaviours {

class AimAhead : public Behaviour {
 public:
  AimAhead(std::int32_t phase_age, std::uint8_t aimed_phase)
      : Behaviour(Timer{.first = phase_age, .times = 1}), aimed_phase_(aimed_phase) {}

  void act(World& world, Rules& /*rules*/, const Bullet& bullet) const override {
    aim_ahead(world, bullet, aimed_phase_);
  }

 private:
  std::uint8_t aimed_phase_;
};

}  // namespace volley::sim::behaviours

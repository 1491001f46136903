// Fires sub-bullets at an interval, for as long as the phase lasts.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"
#include "server/sim/bullets/patterns.hpp"

namespace volley::sim::behaviours {

class Periodic : public Behaviour {
 public:
  explicit Periodic(Parameters& read) : Periodic{every(read.time("interval")), read.pattern()} {}

  void act(World& world, Rules& /*rules*/, const Bullet& bullet) const override {
    emit(world, pattern_, bullet, shots_.count_by(bullet.phase_age) - 1);
  }

  [[nodiscard]] std::optional<SubBullets> sub_bullets(std::int32_t phase_ticks) const override {
    return SubBullets{&pattern_, std::int64_t{pattern_.pellets} * shots_.count_by(phase_ticks)};
  }

 protected:
  Periodic(Timer shots, const Pattern& pattern)
      : Behaviour(shots), shots_(shots), pattern_(pattern) {}

 private:
  static Timer every(std::int32_t ticks) { return {.first = ticks, .every = ticks}; }

  Timer shots_;
  Pattern pattern_;
};

}  // namespace volley::sim::behaviours

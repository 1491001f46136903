// When a foe comes near, skips to the next phase, or dies if there is none.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"
#include "server/sim/bullets/deferred_actions.hpp"

namespace volley::sim::behaviours {

class Proximity : public Behaviour {
 public:
  explicit Proximity(Parameters& read) : radius_(read.length("radius")) {}

  void shape(Motion& /*motion*/, Phase& phase) const override { phase.watchers.push_back(this); }

  [[nodiscard]] bool watch(World& world, const Bullet& bullet) const override {
    const Allegiance own = world.allegiance_of(bullet);
    bool is_near = false;
    world.targets.for_each_touching(
        bullet.position, {radius_}, own.side, bullet.source.rewind_ticks,
        [&](const Target& target, Vec position) {
          is_near = is_near || (own.is_foe_of(target.allegiance) &&
                                world.obstacles.can_see(bullet.position, position, own.side));
        });
    return is_near;
  }

  void act(World& world, Rules& rules, const Bullet& bullet) const override {
    trigger_bullet(world, rules, bullet.ref);
  }

 private:
  Fixed radius_;
};

}  // namespace volley::sim::behaviours

// Draws the foes within a radius towards itself.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"
#include "server/sim/entities/parts/walking.hpp"

namespace volley::sim::behaviours {

class Pull : public Behaviour {
 public:
  explicit Pull(Parameters& read) : radius_(read.length("radius")), speed_(read.speed("speed")) {}

  void shape(Motion& /*motion*/, Phase& phase) const override { phase.watchers.push_back(this); }

  [[nodiscard]] bool watch(World& world, const Bullet& bullet) const override {
    const Allegiance own = world.allegiance_of(bullet);
    // With no rewind, since drawing on a past position would swing the target around the centre.
    world.targets.for_each_touching(
        bullet.position, {radius_}, own.side, 0, [&](const Target& target, Vec position) {
          if (target.invulnerable || !own.is_foe_of(target.allegiance) ||
              !world.obstacles.can_see(bullet.position, position, own.side))
            return;
          if (auto* walker = world.find(target.entity).find<parts::Walking::State>()) {
            walker->impulse =
                limited(walker->impulse + limited(bullet.position - position, speed_), max_speed);
          }
        });
    return false;
  }

 private:
  Fixed radius_;
  Fixed speed_;
};

}  // namespace volley::sim::behaviours

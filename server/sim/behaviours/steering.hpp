// What the steered movements share.
#pragma once

#include "server/sim/behaviours/parameters.hpp"
#include "server/sim/bullets.hpp"

namespace volley::sim::behaviours {

class Steering : public Behaviour {
 public:
  void shape(Motion& motion, Phase& phase) const override {
    motion.movement = Movement::steered;
    phase.steering = this;
  }

 protected:
  /// Takes the nearest foe that it can hit as the target. A search that finds none is costly, so it
  /// is made only ten times a second. `ticks` is how long the bullet has been free to search.
  static const Actor* seek(World& world, Helm& helm, Fixed range, std::int32_t ticks) {
    if (ticks % (world.game.tick_rate / 10) != 0) return nullptr;
    const Target* foe =
        world.targets.nearest_foe(helm.position, range, helm.allegiance, [&](const Target& target) {
          return !spares(world, helm.source, &helm.mind, target.id) &&
                 world.game.arena.can_see(helm.position, target.position);
        });
    if (foe == nullptr) return nullptr;
    helm.mind.target = foe->actor;
    return world.actor(helm.mind.target);
  }

  /// Where the bullet's shooter sees its target, which is where it can hit it.
  static Vec position_of(const World& world, const Helm& helm, const Actor& target) {
    const Sighting now{.position = target.body.position};
    return world.targets.as_seen(helm.mind.target, now, helm.source.rewind_ticks)
        .value_or(now)
        .position;
  }

  static Vec fly_on(const Helm& helm) {
    const Course& course = helm.mind.leg.course;
    return course.angle == helm.mind.angle && course.speed == helm.speed
               ? helm.mind.leg.way
               : polar(helm.speed, helm.mind.angle);
  }

  /// Straight at the point, and no further.
  static Vec fly_to(Helm& helm, Vec point) {
    const Vec way = point - helm.position;
    if (way != Vec{}) helm.mind.angle = direction_of(way);
    return is_within(way, helm.speed) ? way : fly_on(helm);
  }
};

}  // namespace volley::sim::behaviours

// What the steered movements share.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"
#include "server/sim/bullets/lifecycle.hpp"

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
  static Entity seek(World& world, SteeringContext& context, Fixed range, std::int32_t ticks) {
    if (ticks % (world.game.tick_rate / 10) != 0) return {};
    const Target* foe = world.targets.nearest_foe(
        context.position, range, context.allegiance, [&](const Target& target) {
          return !spares(world, context.source, &context.state, target.id) &&
                 world.obstacles.can_see(context.position, target.position,
                                         context.allegiance.side);
        });
    if (foe == nullptr) return {};
    context.state.target = foe->entity;
    return world.find(context.state.target);
  }

  /// Where the bullet's shooter sees its target, which is where it can hit it.
  static Vec position_of(const World& world, const SteeringContext& context, Entity target) {
    const auto seen = world.targets.as_seen(target, context.source.rewind_ticks);
    return seen ? seen->position : target.position();
  }

  static Vec fly_on(const SteeringContext& context) {
    const Course& course = context.state.leg.course;
    return course.angle == context.state.angle && course.speed == context.speed
               ? context.state.leg.way
               : polar(context.speed, context.state.angle);
  }

  /// Returns a move straight at the point, which does not overshoot it.
  static Vec fly_to(SteeringContext& context, Vec point) {
    const Vec way = point - context.position;
    if (way != Vec{}) context.state.angle = direction_of(way);
    return is_within(way, context.speed) ? way : fly_on(context);
  }
};

}  // namespace volley::sim::behaviours

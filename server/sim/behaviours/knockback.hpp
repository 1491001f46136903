// Pushes what it hits: along its course, or away from it if it has none.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"
#include "server/sim/entities/parts/walking.hpp"

namespace volley::sim::behaviours {

class Knockback : public Behaviour {
 public:
  explicit Knockback(Parameters& read) : speed_(read.speed("speed")) {}

  void on_hit(World& world, Rules& /*rules*/, const Strike& strike) const override {
    const Entity entity = world.find_in_play(strike.target.entity);
    if (!entity) return;
    const Vec away = entity.position() - strike.bullet.position;
    const bool has_course = strike.is_contact &&
                            !is_attached(world.motion_of(strike.bullet).movement) &&
                            world.motion_of(strike.bullet).speed > Fixed{};
    const Entity owner = world.find_in_play(strike.bullet.source.owner);
    Angle direction = strike.bullet.angle;
    if (!has_course && away != Vec{}) {
      direction = direction_of(away);
    } else if (!has_course && owner) {
      direction = direction_of(entity.position() - owner.position());
    }
    parts::Walking::push(entity, polar(speed_, direction));
  }

 private:
  Fixed speed_;
};

}  // namespace volley::sim::behaviours

// Hurts all within a radius as it dies.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"
#include "server/sim/collision/hits.hpp"

namespace volley::sim::behaviours {

class Blast : public Behaviour {
 public:
  explicit Blast(Parameters& read) : radius_(read.length("radius")), causes_(read) {
    if (read.has("damage"))
      damage_ = static_cast<Health>(read.count("damage", {.most = UINT16_MAX}));
  }

  void on_death(World& world, Rules& rules, const Bullet& bullet, Death death) const override {
    if (!causes_.include(death.cause)) return;
    add_flash(world, Flash::Shape::blast, bullet.kind, bullet.position, {radius_, {}});
    strike_area(world, rules, bullet, radius_, damage_.value_or(world.damage_of(bullet)));
  }

 private:
  Fixed radius_;
  Parameters::Causes causes_;
  std::optional<Health> damage_;
};

}  // namespace volley::sim::behaviours

// A fan in front of its owner, which ends when they let go of the trigger.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"
#include "server/sim/bullets/lifecycle.hpp"
#include "server/sim/entities/parts/weapons.hpp"

namespace volley::sim::behaviours {

class Cone : public Behaviour {
 public:
  explicit Cone(Parameters& read)
      : length_(read.length("length")),
        arc_(std::min(read.number("arc", Unit::angle, {.least = 0}), Angle::full_turn - 1)),
        cooldown_ticks_(read.time("cooldown", {.least = instant, .fallback = 0.25})) {}

  void shape(Motion& motion, Phase& phase) const override {
    motion.movement = Movement::cone;
    motion.extent = length_;
    motion.arc = Angle::wrapped(arc_);
    phase.cooldown_ticks = cooldown_ticks_;
    phase.watchers.push_back(this);
  }

  [[nodiscard]] bool watch(World& world, const Bullet& bullet) const override {
    const Entity owner = bullet.source.weapon ? world.find_in_play(bullet.source.owner) : Entity();
    const auto holds_it = [&](const Arm& arm) {
      return arm.weapon == bullet.source.weapon && arm.held;
    };
    return owner && std::ranges::none_of(owner.get<parts::Weapons::State>(), holds_it);
  }

  void act(World& world, Rules& rules, const Bullet& bullet) const override {
    end_bullet(world, rules, bullet.ref, {Cause::expiry});
  }

 private:
  Fixed length_;
  std::int32_t arc_;
  std::int32_t cooldown_ticks_;
};

}  // namespace volley::sim::behaviours

// Hurts a foe that touches the entity, at most once in an interval.
#pragma once

#include "server/sim/collision/hits.hpp"
#include "server/sim/entities/part.hpp"
#include "server/sim/entities/parts/ownership.hpp"
#include "server/sim/entities/parts/stats.hpp"

namespace volley::sim::parts {

class TouchDamage : public Part {
 public:
  struct State {
    std::int32_t wait_ticks = 0;
  };

  explicit TouchDamage(PartParameters& read)
      : damage_(read.health("touch_damage", 0, 0)),
        interval_ticks_(read.long_time("touch_interval", instant, 0.5)),
        searches_(read.preset() != Preset::enemy) {}

  [[nodiscard]] bool is_used() const override { return damage_ > 0; }
  void add_columns(EntityPool& pool) const override { pool.add_column<State>(); }

  void move(World& /*world*/, EntityPool& pool) const override {
    pool.for_each([](Entity entity) {
      std::int32_t& wait_ticks = entity.get<State>().wait_ticks;
      wait_ticks = std::max(wait_ticks - 1, 0);
    });
  }

  void sense(World& world, EntityPool& pool) const override {
    if (!searches_) return;
    pool.for_each([&](Entity entity) {
      if (entity.get<State>().wait_ticks > 0) return;
      world.targets.for_each_touching(entity.position(), pool.kind().touching_shape(),
                                      entity.allegiance().side, 0,
                                      [&](const Target& target, Vec /*position*/) {
                                        if (can_hurt(entity, target))
                                          defer(world, entity.ref(), &target);
                                      });
    });
  }

  void touch(World& world, Entity entity, const Target& touched) const override {
    if (!searches_ && can_hurt(entity, touched)) defer(world, entity.ref(), &touched);
  }

  void resolve(World& world, Rules& rules, const EntityAction& action) const override {
    const Entity entity = world.find(action.entity);
    if (!entity || !can_hurt(entity, *action.other)) return;
    entity.get<State>().wait_ticks = interval_ticks_;
    hurt(world, rules, {.bullet = {Ownership::pool_of(world, entity)}, .attacker = action.entity},
         action.other->entity, Stats::of(entity).damage.of_damage(damage_));
  }

 private:
  static bool can_hurt(Entity entity, const Target& target) {
    return entity.get<State>().wait_ticks == 0 && target.can_be_hit() &&
           entity.allegiance().is_foe_of(target.allegiance);
  }

  sim::Health damage_;
  std::int32_t interval_ticks_;
  bool searches_;  // Enemies are many, so their few foes search for them instead.
};

}  // namespace volley::sim::parts

// Hurts a player of another side who touches the entity, at most once in an interval.
#pragma once

#include "server/sim/collision/hits.hpp"
#include "server/sim/entities/part.hpp"
#include "server/sim/entities/parts/stats.hpp"

namespace volley::sim::parts {

class TouchDamage : public Part {
 public:
  struct State {
    std::int32_t wait_ticks = 0;
  };

  explicit TouchDamage(Parameters& read)
      : damage_(read.health("touch_damage", 0, 0)),
        interval_ticks_(read.long_time("touch_interval", instant, 0.5)) {}

  [[nodiscard]] bool is_used() const override { return damage_ > 0; }
  void add_columns(EntityPool& pool) const override { pool.add_column<State>(); }

  void move(World& /*world*/, EntityPool& pool) const override {
    pool.for_each([](Entity entity) {
      std::int32_t& wait_ticks = entity.get<State>().wait_ticks;
      wait_ticks = std::max(wait_ticks - 1, 0);
    });
  }

  void touch(World& world, Entity entity, const Target& player) const override {
    if (can_hurt(entity, player)) defer(world, entity.ref(), &player);
  }

  void resolve(World& world, Rules& rules, const EntityAction& action) const override {
    const Entity entity = world.find(action.entity);
    if (!entity || !can_hurt(entity, *action.other)) return;
    entity.get<State>().wait_ticks = interval_ticks_;
    hurt(world, rules, {World::enemy_pool}, std::nullopt, *action.other,
         Stats::of(entity).damage.of_damage(damage_));
  }

 private:
  static bool can_hurt(Entity entity, const Target& player) {
    return entity.get<State>().wait_ticks == 0 && player.can_be_hit() &&
           entity.allegiance().side != player.allegiance.side;
  }

  sim::Health damage_;
  std::int32_t interval_ticks_;
};

}  // namespace volley::sim::parts

// Lets modifiers change an entity's damage, fire rate, speed and more: for a time, or for its life.
#pragma once

#include "server/sim/entities/part.hpp"

namespace volley::sim::parts {

class Stats : public Part {
 public:
  static constexpr std::size_t max_effects = 8;

  struct ActiveEffect {
    Tick end;
    EffectIndex effect = 0;
  };

  struct State {
    Modifiers current;  // `lasting` and the effects together.
    InlineList<ActiveEffect, max_effects> effects;
    Modifiers lasting;
  };

  explicit Stats(Parameters& /*read*/) {}

  [[nodiscard]] static const Modifiers& of(Entity entity) { return entity.get<State>().current; }

  /// An effect that the entity has already starts again, and does not stack. With `max_effects`
  /// active, it replaces the one that would end first.
  static void apply_effect(World& world, Entity entity, EffectIndex effect) {
    const ActiveEffect fresh{world.tick + world.game.effects[effect].ticks, effect};
    auto& effects = entity.get<State>().effects;
    if (auto* same = std::ranges::find(effects, effect, &ActiveEffect::effect);
        same != effects.end()) {
      *same = fresh;
    } else if (effects.full()) {
      *std::ranges::min_element(effects, {}, &ActiveEffect::end) = fresh;
    } else {
      effects.push_back(fresh);
    }
    refresh(world, entity);
  }

  /// For the rest of its life, on top of those that it has.
  static void add_modifiers(World& world, Entity entity, const Modifiers& modifiers) {
    set_lasting(world, entity, entity.get<State>().lasting.with(modifiers));
  }

  static void set_lasting(World& world, Entity entity, const Modifiers& modifiers) {
    entity.get<State>().lasting = modifiers;
    refresh(world, entity);
  }

  void add_columns(EntityPool& pool) const override { pool.add_column<State>(); }
  void on_spawn(World& world, Entity entity) const override { refresh(world, entity); }

  void move(World& world, EntityPool& pool) const override {
    if (world.game.effects.empty()) return;
    const auto is_over = [&](const ActiveEffect& active) { return active.end < world.tick; };
    pool.for_each([&](Entity entity) {
      if (entity.alive() && entity.get<State>().effects.erase_if(is_over)) refresh(world, entity);
    });
  }

 private:
  static void refresh(World& world, Entity entity) {
    auto& [current, effects, lasting] = entity.get<State>();
    current = lasting;
    for (const ActiveEffect& active : effects)
      current = current.with(world.game.effects[active.effect].modifiers);
    entity.pool().has_had.speed_modifier |= current.speed != Ratio{};
    if (const auto seat = entity.seat())
      world.pools[world.player(*seat)->pool]->bullets.set_extra(current.caps);
  }
};

}  // namespace volley::sim::parts

#include "server/sim/entities/effects.hpp"

namespace volley::sim {

void apply_effect(World& world, const EntityRef& to, EffectIndex effect) {
  Actor* actor = world.actor(to);
  if (actor == nullptr) return;
  const ActiveEffect fresh{.end = world.tick + world.game.effects[effect].ticks, .effect = effect};
  auto& effects = actor->effects;
  if (auto* same = std::ranges::find(effects, effect, &ActiveEffect::effect);
      same != effects.end()) {
    *same = fresh;
    return;
  }
  if (effects.full()) {
    *std::ranges::min_element(effects, {}, &ActiveEffect::end) = fresh;
  } else {
    effects.push_back(fresh);
  }
  refresh_stats(world, to, *actor);
}

void add_modifiers(World& world, const EntityRef& to, const Modifiers& modifiers) {
  Actor* actor = world.actor(to);
  if (actor == nullptr) return;
  actor->lasting = actor->lasting.with(modifiers);
  refresh_stats(world, to, *actor);
}

void refresh_stats(World& world, const EntityRef& of, Actor& actor) {
  actor.stats = actor.lasting;
  for (const ActiveEffect& active : actor.effects) {
    actor.stats = actor.stats.with(world.game.effects[active.effect].modifiers);
  }
  if (const auto seat = of.seat()) {
    world.pools[world.player(*seat)->pool]->bullets.set_extra(actor.stats.caps);
  }
}

}  // namespace volley::sim

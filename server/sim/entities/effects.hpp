// Changes an actor's stats, for a time or for the rest of their life.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// One that the actor has already starts again, and does not stack. With every place taken, it
/// replaces the one that would end first. Nothing happens to an actor who is dead.
void apply_effect(World& world, const EntityRef& to, EffectIndex effect);

/// On top of what the actor has.
void add_modifiers(World& world, const EntityRef& to, const Modifiers& modifiers);

/// Works out the stats again, and a player's caps with them.
void refresh_stats(World& world, const EntityRef& of, Actor& actor);

/// Call as the actor's tick starts.
inline void expire_effects(World& world, const EntityRef& of, Actor& actor) {
  const auto is_over = [&](const ActiveEffect& active) { return active.end < world.tick; };
  if (actor.effects.erase_if(is_over)) refresh_stats(world, of, actor);
}

}  // namespace volley::sim

// The passes over a room's enemies.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// It is a target from the next tick on. Nothing if the kind's pool refuses, which it counts.
std::optional<EntityRef> spawn_enemy(World& world, std::size_t kind, Vec position);

/// Nothing happens if it is gone already.
void release_enemy(World& world, const EntityRef& ref);

/// Moves them, and adds them to the tick's targets.
void move_enemies(World& world);

/// They choose where to go, hurt the players that they touch, and fire.
void run_enemies(World& world);

/// Lists the enemies that the clients have to be told of again.
void note_changed_enemies(World& world);

}  // namespace volley::sim

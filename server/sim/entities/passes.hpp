// The passes over a room's entities. Each runs one hook of every part, kind by kind.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

void move_entities(World& world);
/// Fills `world.targets` with the living that can be hit, where they now stand.
void index_targets(World& world);
/// For one kind. It may add to `world.scratch.entity_actions`.
void sense_entities(World& world, EntityPool& pool);
/// Finds the entities that touch a player or an ally. It may add to `world.scratch.entity_actions`.
void list_touches(World& world);
/// Resolves and clears `world.scratch.entity_actions`.
void run_entity_actions(World& world, Rules& rules);
void decide_and_fire(World& world);
void keep_entities_in_arena(World& world);

}  // namespace volley::sim

// How an entity's life begins and ends, and the changes that go through all of its parts.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// It can be hit from the next tick on. Null if the kind's pool refuses, which it counts.
Entity spawn_entity(World& world, KindIndex kind, Vec position);
/// The same for a player's entity.
Entity spawn_entity(World& world, const Player& player, KindIndex kind, Vec position);
/// Does nothing if the life has ended already.
void release_entity(World& world, const EntityRef& ref);

/// Puts it at the position, without a move: nothing rewinds or interpolates across the jump.
void teleport(World& world, Entity entity, Vec position);
/// Takes it out of its own control. `speed` is per tick, or nullopt to leave that to the entity.
void set_course(World& world, Entity entity, Angle heading, std::optional<Fixed> speed);

}  // namespace volley::sim

// Pickups: where they appear, and what taking one does.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// Nothing if the kind's pool refuses, which it counts.
std::optional<EntityRef> spawn_pickup(World& world, std::size_t kind, Vec position);

/// Nothing happens if it is gone already.
void release_pickup(World& world, const EntityRef& ref);

/// It drifts on over any wall, at the nearest heading and speed that the wire has.
void set_pickup_course(const World& world, Pickup& pickup, Vec from, Angle heading, Fixed speed);

void move_pickups(World& world);

/// Rolls for each of a dead enemy's drops.
void drop_pickups(World& world, const EnemyKind& enemy, Vec position);

/// Gives pickups to the players who touch them, ends the old ones, and brings new ones.
void run_pickups(World& world);

/// Lists the pickups that the clients have yet to be told of.
void note_new_pickups(World& world);

}  // namespace volley::sim

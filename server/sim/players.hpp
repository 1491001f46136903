// The passes over a room's players.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// Unseats and seats players, and gives them their intents.
void apply_input(World& world, const TickInput& input);

/// Respawns those who are due, walks the living, and enters them in the grid.
void move_players(World& world);

void fire_weapons(World& world);

}  // namespace volley::sim

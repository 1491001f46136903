// The passes over a room's players.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// Unseats and seats players, and gives them their intents. A newcomer joins the smallest team.
void apply_input(World& world, const TickInput& input);

/// Respawns those who are due, moves the living, and starts the tick's targets with them.
void move_players(World& world);

void fire_players_weapons(World& world);

}  // namespace volley::sim

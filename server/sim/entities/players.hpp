// The passes over a room's players.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// Unseats and seats players, and gives them their intents. A newcomer joins the smallest team.
void apply_input(World& world, const TickInput& input);

/// Seats them in a new level, with their teams, scores, weapons and lasting modifiers.
void carry_players(const World& from, World& to);

/// Respawns a dead player where they fell.
void revive(World& world, Player& player);

/// Their bullets end, since a bullet's team is fixed at launch.
void change_team(World& world, Player& player, Team team);

/// Respawns those who are due, moves the living, and starts the tick's targets with them.
void move_players(World& world);

void fire_players_weapons(World& world);

}  // namespace volley::sim

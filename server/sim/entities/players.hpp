// What players have that other entities lack: seats, respawning, and weapons that follow an intent.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// Unseats and seats players, and gives them their intents. A newcomer joins the smallest team.
void apply_input(World& world, const TickInput& input);
/// Seats the players in a new level, with their teams, scores, weapons and lasting modifiers.
void carry_players(const World& from, World& to);
/// Respawns a dead player where they fell.
void revive(World& world, Player& player);
/// The player's bullets end, since a bullet's team is fixed at launch.
void change_team(World& world, Player& player, Team team);

// These go in the order of the seats.
void respawn_players(World& world);
void fire_players_weapons(World& world);

}  // namespace volley::sim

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

/// Starts a new life as that class where they stand, with its weapons and build. They keep their
/// share of health, their lasting modifiers, and the fields that both classes have.
void change_class(World& world, Player& player, KindIndex kind);

/// If they would then overlap an obstacle, they go to the nearest open place.
void set_radius(World& world, Player& player, Fixed radius);

// These go in the order of the seats.
void report_buttons(World& world, Rules& rules);
void respawn_players(World& world);
void fire_players_weapons(World& world);

}  // namespace volley::sim

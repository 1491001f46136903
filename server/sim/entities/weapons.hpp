// The weapons that players and enemies carry.
#pragma once

#include "server/sim/bullets/patterns.hpp"

namespace volley::sim {

/// Adds it, or puts it in place of the one in its slot. False, and nothing changes, if the actor
/// has it already or has no hand free.
bool give_weapon(const Game& game, Actor& actor, WeaponIndex weapon);

/// Runs one tick of a weapon. Of the muzzle it needs the pool, the owner, the place and the aim.
void work_weapon(World& world, const Actor& actor, Arm& arm, bool held, const Muzzle& muzzle);

}  // namespace volley::sim

// Fires one shot of a pattern, for a weapon or for a bullet.
#pragma once

#include "server/sim/behaviours/behaviour.hpp"
#include "server/sim/world.hpp"

namespace volley::sim {

/// Turns the muzzle to the nearest foe if the pattern is aimed. Returns false if there is none.
[[nodiscard]] bool take_aim(World& world, const Pattern& pattern, Muzzle& muzzle);

/// As many pellets as fit are launched, and each of the others counts as refused. Returns false if
/// none fits.
bool fire_pattern(World& world, const Pattern& pattern, const Muzzle& muzzle);

/// Aims and fires sub-bullets from where the bullet is.
void emit(World& world, const Pattern& pattern, const Bullet& parent, std::int32_t earlier_shots,
          EntityId spared = {});

}  // namespace volley::sim

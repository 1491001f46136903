// Turns contacts and attacks into damage, kills and dead bullets.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// A bullet hits, in order, those that it touched and who are still alive by then.
void apply_hits(World& world);

/// For every bullet and touch. The damage dealt, or nothing if the target was invulnerable
/// or the rules cancelled it.
std::optional<Health> hurt(World& world, BulletRef by, std::optional<BulletKindIndex> kind,
                           const Target& target, Health damage);

/// Damage that the rules deal themselves. Nothing protects from it, and they are not asked about
/// it.
void hurt_by_rule(World& world, PoolIndex by, const EntityRef& target, Health damage);

/// Hurts, and then runs the bullet's behaviours for a hit. False if there was none, as for a player
/// who has yet to be sent the bullet.
bool strike(World& world, const Bullet& bullet, const Target& target, Health damage);

/// Strikes all that the bullet can hurt and see within the radius. `damage` is before modifiers.
void strike_area(World& world, const Bullet& bullet, Fixed radius, Health damage);

/// For the clients to draw.
void add_flash(World& world, Flash::Shape shape, BulletKindIndex kind, Vec from, Vec to);

}  // namespace volley::sim

// Turns contacts and attacks into damage, kills and dead bullets. All of it runs between passes.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// Works through the tick's contacts in order. Each is a hit if bullet and target are still alive.
void apply_hits(World& world, Rules& rules);

/// Deals a hit on a target that can be hit. Returns the damage dealt, or nullopt if the rules
/// cancel it.
std::optional<Health> hurt(World& world, Rules& rules, const Attack& attack,
                           const EntityRef& target, Health damage);

/// Deals damage for the rules themselves. It ignores invulnerability, and raises no hit event.
void hurt_by_rule(World& world, Rules& rules, const Attack& attack, const EntityRef& target,
                  Health damage);

/// For a living target. Clients are told of a loss as of a hit with no attacker.
void set_health(World& world, Entity entity, Health health);

/// Hurts the target, and then runs the bullet's `on_hit` behaviours. Returns false if there was no
/// hit, as for a player who has yet to be sent the bullet.
bool strike(World& world, Rules& rules, const Bullet& bullet, const Target& target, Health damage,
            bool is_contact = false);

/// Strikes all that the bullet can hurt and see within the radius. `damage` is before modifiers.
void strike_area(World& world, Rules& rules, const Bullet& bullet, Fixed radius, Health damage);

/// Adds a beam or a blast to the tick's events, for the clients to draw.
void add_flash(World& world, Flash::Shape shape, BulletKindIndex kind, Vec from, Vec to);

}  // namespace volley::sim

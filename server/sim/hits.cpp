#include "server/sim/hits.hpp"

#include "server/sim/bullets.hpp"

namespace volley::sim {
namespace {

void count_one_more(std::uint16_t& tally) {
  if (tally < UINT16_MAX) ++tally;
}

void hurt(World& world, Player& target, Health damage, std::optional<Seat> shooter) {
  if (!target.alive()) return;
  target.health -= std::min(damage, target.health);
  if (target.alive()) return;

  target.respawn_tick = world.tick + world.game.player.respawn_ticks;
  count_one_more(target.deaths);
  if (shooter) count_one_more(world.player(*shooter)->kills);
  world.events.kills.push_back({.victim = target.seat, .killer = shooter});
}

}  // namespace

void apply_hits(World& world) {
  for (const Contact& contact : world.contacts) {
    const BulletLife* life = find_bullet(world, contact.bullet);
    Player& target = *world.player(contact.target);
    if (life == nullptr || !target.alive()) continue;

    const Hit hit{.bullet = contact.bullet,
                  .target = contact.target,
                  .shooter = world.pools[contact.bullet.pool]->owner(),
                  .damage = life->damage};
    const std::optional<Health> damage =
        world.rules != nullptr ? world.rules->on_hit(world, hit) : hit.damage;
    if (!damage) continue;
    hurt(world, target, *damage, hit.shooter);
    retire_bullet(world, hit.bullet);
  }
}

}  // namespace volley::sim

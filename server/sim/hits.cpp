#include "server/sim/hits.hpp"

#include <utility>

#include "server/sim/bullets.hpp"
#include "server/sim/pickups.hpp"

namespace volley::sim {
namespace {

void count_one_more(std::uint16_t& tally) {
  if (tally < UINT16_MAX) ++tally;
}

void kill(World& world, const Target& target, const OwnerPool& by) {
  world.targets.mark_dead(target);
  const std::optional<Seat> killer = by.credited();
  if (killer && by.allegiance.is_foe_of(target.allegiance)) {
    count_one_more(world.player(*killer)->kills);
  }
  if (const auto seat = target.actor.seat()) {
    Player& victim = *world.player(*seat);
    victim.respawn_tick = world.tick + world.game.player.respawn_ticks;
    victim.dash = {};
    count_one_more(victim.deaths);
    world.events.kills.push_back(
        {.victim = *seat, .killer = killer, .by_enemy = by.seat == no_seat});
  } else {
    drop_pickups(world, world.game.enemies[target.actor.kind], target.position);
    world.events.removals.push_back({target.id, target.actor});
    world.enemies[target.actor.kind]->release(target.actor.handle);
  }
}

bool is_deferred(const World& world, LifeId bullet, const Target& from) {
  const std::optional<Seat> seat = from.actor.seat();
  if (!seat) return false;
  const auto found = std::ranges::lower_bound(world.deferrals, bullet, {}, &Deferral::bullet);
  return found != world.deferrals.end() && found->bullet == bullet && found->seats[*seat];
}

// False if the hit has used the bullet up.
bool flies_on(World& world, const Bullet& bullet, const Target& target) {
  Mind* mind = find_mind(world, bullet.ref);
  if (mind == nullptr) return false;
  const Phase& phase = world.phase_of(bullet);
  count_one_more(mind->hits);
  return phase.outlives(mind->hits) &&
         (!target.alive ||
          remember(world.hit_sets, mind->hit_set, target.id, world.tick, phase.cooldown_ticks));
}

}  // namespace

void apply_hits(World& world) {
  for (const Contact& contact : world.contacts) {
    auto row = find_row(world, contact.bullet);
    if (!row) continue;
    const Target& target = *contact.target;
    Bullet bullet = copy_of(world, contact.bullet, *row);
    bullet.position = contact.point;
    const Health damage = bullet.source.damage.of_damage(world.phase_of(bullet).damage);
    if (!strike(world, bullet, target, damage) || flies_on(world, bullet, target)) continue;

    row = find_row(world, contact.bullet);
    if (!row) continue;
    set_position(*row, contact.point);
    retire_bullet(world, contact.bullet, {Cause::hit, target.id});
  }
}

std::optional<Health> hurt(World& world, BulletRef by, const Target& target, Health damage) {
  if (!target.can_be_hit()) return std::nullopt;
  const OwnerPool& pool = *world.pools[by.pool];
  const Hit hit{.bullet = by, .target = target.actor, .shooter = pool.credited(), .damage = damage};
  const std::optional<Health> dealt =
      world.rules != nullptr ? world.rules->on_hit(world, hit) : damage;

  Actor* actor = world.actor(target.actor);
  if (!dealt || actor == nullptr) return dealt;
  actor->health -= std::min(*dealt, actor->health);
  if (!actor->alive()) kill(world, target, pool);
  return dealt;
}

bool strike(World& world, const Bullet& bullet, const Target& target, Health damage) {
  if (is_deferred(world, bullet.id, target)) return false;
  const std::optional<Health> dealt = hurt(world, bullet.ref, target, damage);
  if (!dealt) return false;
  const auto& behaviours = world.phase_of(bullet).behaviours;
  if (behaviours.empty()) return true;

  Mind* mind = find_mind(world, bullet.ref);
  const Strike done{.bullet = bullet,
                    .target = target,
                    .damage = *dealt,
                    .is_first = mind != nullptr && !std::exchange(mind->has_struck, true)};
  for (const auto& behaviour : behaviours) behaviour->on_hit(world, done);
  return true;
}

void strike_area(World& world, const Bullet& bullet, Fixed radius, Health damage) {
  const Side side = world.allegiance_of(bullet).side;
  world.targets.for_each_touching(bullet.position, radius, side, bullet.source.rewind_ticks,
                                  [&](const Target& target, Vec position) {
                                    if (!world.game.arena.can_see(bullet.position, position))
                                      return;
                                    strike(world, bullet, target,
                                           bullet.source.damage.of_damage(damage));
                                  });
}

void add_flash(World& world, Flash::Shape shape, BulletKindIndex kind, Vec from, Vec to) {
  const Arena& arena = world.game.arena;
  std::vector<Flash>& flashes = world.events.flashes;
  if (flashes.size() > UINT16_MAX) return;
  flashes.push_back(
      {.tick = world.tick,
       .from = arena.snap(from),
       .to = shape == Flash::Shape::beam ? arena.snap(to) : Vec{arena.up_to_lattice(to.x), {}},
       .number = static_cast<std::uint16_t>(flashes.size()),
       .kind = kind,
       .shape = shape});
}

}  // namespace volley::sim

#include "server/sim/collision/hits.hpp"

#include <utility>

#include "server/sim/bullets/lifecycle.hpp"
#include "server/sim/entities/enemies.hpp"
#include "server/sim/entities/pickups.hpp"

namespace volley::sim {
namespace {

void count_one_more(std::uint16_t& tally) {
  if (tally < UINT16_MAX) ++tally;
}

void kill(World& world, const EntityRef& victim, const OwnerPool& by) {
  const std::optional<Seat> killer = by.credited();
  Allegiance allegiance = Allegiance::of_enemies();
  if (const auto seat = victim.seat()) {
    Player& player = *world.player(*seat);
    allegiance = world.pools[player.pool]->allegiance;
    player.respawn_tick = world.tick + world.game.player.respawn_ticks;
    player.dash = {};
    count_one_more(player.deaths);
    world.events.kills.push_back(
        {.victim = *seat, .killer = killer, .by_enemy = by.seat == no_seat});
  } else {
    drop_pickups(world, world.game.enemies[victim.kind], world.actor(victim)->body.position);
  }
  if (killer && by.allegiance.is_foe_of(allegiance)) count_one_more(world.player(*killer)->kills);
  if (world.rules != nullptr) world.rules->on_kill(world, victim, killer);
  if (!victim.seat()) release_enemy(world, victim);
}

// True if that was the last of their health.
bool take_health(World& world, const Hit& hit, Health damage) {
  Actor* actor = world.actor(hit.target);
  if (actor == nullptr || !actor->alive()) return false;
  actor->health -= std::min(damage, actor->health);
  if (world.lists_damage) {
    world.events.damage_events.push_back(
        {hit.target, actor->id, hit.shooter, hit.kind, damage, !actor->alive()});
  }
  return !actor->alive();
}

bool is_deferred(const World& world, LifeId bullet, const Target& from) {
  const std::optional<Seat> seat = from.actor.seat();
  if (!seat) return false;
  const auto found = std::ranges::lower_bound(world.deferrals, bullet, {}, &Deferral::bullet);
  return found != world.deferrals.end() && found->bullet == bullet && found->seats[*seat];
}

// False if the hit has used the bullet up.
bool flies_on(World& world, const Bullet& bullet, const Target& target) {
  BehaviourState* state = find_behaviour_state(world, bullet.ref);
  if (state == nullptr) return false;
  const Phase& phase = world.phase_of(bullet);
  count_one_more(state->hits);
  return phase.outlives(state->hits) &&
         (!target.alive ||
          remember(world.hit_sets, state->hit_set, target.id, world.tick, phase.cooldown_ticks));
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

std::optional<Health> hurt(World& world, BulletRef by, std::optional<BulletKindIndex> kind,
                           const Target& target, Health damage) {
  if (!target.can_be_hit()) return std::nullopt;
  const OwnerPool& pool = *world.pools[by.pool];
  const Hit hit{.bullet = by,
                .kind = kind,
                .target = target.actor,
                .shooter = pool.credited(),
                .damage = damage};
  const std::optional<Health> dealt =
      world.rules != nullptr ? world.rules->on_hit(world, hit) : damage;
  if (dealt && take_health(world, hit, *dealt)) {
    world.targets.mark_dead(target);
    kill(world, target.actor, pool);
  }
  return dealt;
}

void hurt_by_rule(World& world, PoolIndex by, const EntityRef& target, Health damage) {
  const OwnerPool& pool = *world.pools[by];
  if (!take_health(world, {.target = target, .shooter = pool.credited()}, damage)) return;
  world.targets.mark_dead(target);
  kill(world, target, pool);
}

bool strike(World& world, const Bullet& bullet, const Target& target, Health damage) {
  if (is_deferred(world, bullet.id, target)) return false;
  const std::optional<Health> dealt = hurt(world, bullet.ref, bullet.kind, target, damage);
  if (!dealt) return false;
  const auto& behaviours = world.phase_of(bullet).behaviours;
  if (behaviours.empty()) return true;

  BehaviourState* state = find_behaviour_state(world, bullet.ref);
  const Strike done{.bullet = bullet,
                    .target = target,
                    .damage = *dealt,
                    .is_first = state != nullptr && !std::exchange(state->has_struck, true)};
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

#include "server/sim/collision/hits.hpp"

#include <utility>

#include "server/sim/bullets/lifecycle.hpp"
#include "server/sim/entities/lifecycle.hpp"
#include "server/sim/entities/part.hpp"

namespace volley::sim {
namespace {

void count_one_more(std::uint16_t& tally) {
  if (tally < UINT16_MAX) ++tally;
}

void kill(World& world, Rules& rules, const EntityRef& victim, const OwnerPool& by) {
  const Entity entity = world.find(victim);
  const std::optional<Seat> killer = by.credited();
  if (victim.seat) {
    Player& player = *world.player(*victim.seat);
    player.respawn_tick = world.tick + world.game.player.respawn_ticks;
    player.dash = {};
    count_one_more(player.deaths);
    world.events.kills.push_back(
        {.victim = player.seat, .killer = killer, .by_enemy = by.seat == no_seat});
  }
  if (killer && by.allegiance.is_foe_of(entity.allegiance()))
    count_one_more(world.player(*killer)->kills);
  for (const auto& part : entity.kind().parts) part->on_death(world, entity);
  rules.on_kill(world, victim, killer);
  if (!victim.seat) release_entity(world, victim);
}

// Returns true if that was the last of the target's health.
bool take_health(World& world, const Hit& hit, Health damage) {
  const Entity entity = world.find(hit.target);
  if (!entity || entity.health() == 0) return false;
  entity.health() -= std::min(damage, entity.health());
  if (world.lists_damage) {
    world.events.damage_events.push_back(
        {hit.target, entity.id(), hit.shooter, hit.kind, damage, !entity.alive()});
  }
  return !entity.alive();
}

bool is_deferred(World& world, LifeId bullet, const Target& from) {
  const std::optional<Seat> seat = from.entity.seat;
  if (!seat) return false;
  const auto found = std::ranges::lower_bound(world.deferrals, bullet, {}, &Deferral::bullet);
  if (found == world.deferrals.end() || found->bullet != bullet || !found->seats[*seat])
    return false;
  if (world.lists_damage) world.events.deferred_hits.emplace_back(bullet, *seat);
  return true;
}

// Returns false if the hit has used the bullet up.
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

void apply_hits(World& world, Rules& rules) {
  for (const Contact& contact : world.scratch.contacts) {
    auto row = find_row(world, contact.bullet);
    if (!row) continue;
    const Target& target = *contact.target;
    Bullet bullet = copy_of(world, contact.bullet, *row);
    bullet.position = contact.point;
    const Health damage = bullet.source.damage.of_damage(world.phase_of(bullet).damage);
    if (!strike(world, rules, bullet, target, damage) || flies_on(world, bullet, target)) continue;

    row = find_row(world, contact.bullet);
    if (!row) continue;
    set_position(*row, contact.point);
    if (world.observer != nullptr) world.observer->note_placed(contact.bullet, contact.point);
    end_bullet(world, rules, contact.bullet, {Cause::hit, target.id});
  }
}

std::optional<Health> hurt(World& world, Rules& rules, BulletRef by,
                           std::optional<BulletKindIndex> kind, const Target& target,
                           Health damage) {
  if (!target.can_be_hit()) return std::nullopt;
  const OwnerPool& pool = *world.pools[by.pool];
  const Hit hit{.bullet = by,
                .kind = kind,
                .target = target.entity,
                .shooter = pool.credited(),
                .damage = damage};
  const std::optional<Health> dealt = rules.on_hit(world, hit);
  if (dealt && take_health(world, hit, *dealt)) {
    world.targets.mark_dead(target);
    kill(world, rules, target.entity, pool);
  }
  return dealt;
}

void hurt_by_rule(World& world, Rules& rules, PoolIndex by, const EntityRef& target,
                  Health damage) {
  const OwnerPool& pool = *world.pools[by];
  if (!take_health(world, {.target = target, .shooter = pool.credited()}, damage)) return;
  world.targets.mark_dead(world.find(target));
  kill(world, rules, target, pool);
}

bool strike(World& world, Rules& rules, const Bullet& bullet, const Target& target, Health damage) {
  if (is_deferred(world, bullet.id, target)) return false;
  const std::optional<Health> dealt = hurt(world, rules, bullet.ref, bullet.kind, target, damage);
  if (!dealt) return false;
  const auto& behaviours = world.phase_of(bullet).behaviours;
  if (behaviours.empty()) return true;

  BehaviourState* state = find_behaviour_state(world, bullet.ref);
  const Strike done{.bullet = bullet,
                    .target = target,
                    .damage = *dealt,
                    .is_first = state != nullptr && !std::exchange(state->has_struck, true)};
  for (const auto& behaviour : behaviours) behaviour->on_hit(world, rules, done);
  return true;
}

void strike_area(World& world, Rules& rules, const Bullet& bullet, Fixed radius, Health damage) {
  // A stack, since a strike may cause another.
  std::vector<const Target*>& found = world.scratch.area_targets;
  const std::size_t first = found.size();
  world.targets.for_each_touching(bullet.position, radius, world.allegiance_of(bullet).side,
                                  bullet.source.rewind_ticks,
                                  [&](const Target& target, Vec position) {
                                    if (world.game.arena.can_see(bullet.position, position))
                                      found.push_back(&target);
                                  });
  for (std::size_t at = first; at < found.size(); ++at)
    strike(world, rules, bullet, *found[at], bullet.source.damage.of_damage(damage));
  found.resize(first);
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

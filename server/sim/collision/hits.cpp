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

Attribution attribution_of(const World& world, const Hit& hit, Health lost) {
  Attribution by{.seat = hit.shooter, .bullet = hit.attack.kind, .damage = lost};
  const EntityRef& attacker = hit.attack.attacker;
  if (attacker == EntityRef{} || attacker.seat) return by;
  by.kind = static_cast<EntityKindIndex>(attacker.kind);
  if (const Entity entity = world.find(attacker)) by.id = entity.id();
  return by;
}

void report_hit(World& world, Entity target, const Attribution& by) {
  std::vector<HitDealt>& hits = world.events.hits;
  if (by.damage == 0 || hits.size() == HitReport::max_in_a_tick) return;
  const std::optional<Seat> seat = target.seat();
  hits.push_back({{.tick = world.tick,
                   .target = seat ? *seat : target.id().value,
                   .by = by,
                   .number = static_cast<std::uint16_t>(hits.size()),
                   .is_on_player = seat.has_value(),
                   .is_fatal = !target.alive()},
                  Box::around(target.position(), target.position(), target.kind().radius)});
}

void kill(World& world, Rules& rules, const Hit& hit, const Attribution& by) {
  const Entity entity = world.find(hit.target);
  const OwnerPool& pool = *world.pools[hit.attack.bullet.pool];
  world.targets.mark_dead(entity);
  if (hit.target.seat) {
    Player& player = *world.player(*hit.target.seat);
    player.respawn_tick = world.tick + entity.kind().player.respawn_ticks;
    player.dash = {};
    count_one_more(player.deaths);
    world.events.kills.push_back(
        {.victim = player.seat, .by = by, .by_enemy = !is_players(pool.seat)});
  }
  if (hit.shooter && pool.allegiance.is_foe_of(entity.allegiance()))
    count_one_more(world.player(*hit.shooter)->kills);
  for (const auto& part : entity.kind().parts) part->on_death(world, entity);
  rules.on_kill(world, hit);
  if (!hit.target.seat) release_entity(world, hit.target);
}

void deal(World& world, Rules& rules, const Hit& hit) {
  const Entity entity = world.find(hit.target);
  if (!entity || entity.health() == 0) return;
  const Health lost = std::min(hit.damage, entity.health());
  entity.health() -= lost;
  if (world.lists_damage) {
    world.events.damage_events.push_back(
        {hit.target, entity.id(), hit.shooter, hit.attack.kind, hit.damage, !entity.alive()});
  }
  if (lost == 0) return;
  const Attribution by = attribution_of(world, hit, lost);
  report_hit(world, entity, by);
  if (!entity.alive()) kill(world, rules, hit, by);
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
    const Health damage = bullet.source.damage.of_damage(world.damage_of(bullet));
    if (!strike(world, rules, bullet, target, damage, /*is_contact=*/true) ||
        flies_on(world, bullet, target))
      continue;

    row = find_row(world, contact.bullet);
    if (!row) continue;
    set_position(*row, contact.point);
    if (world.observer != nullptr) world.observer->note_placed(contact.bullet, contact.point);
    end_bullet(world, rules, contact.bullet, {Cause::hit, target.id});
  }
}

std::optional<Health> hurt(World& world, Rules& rules, const Attack& attack,
                           const EntityRef& target, Health damage) {
  Hit hit{attack, target, world.pools[attack.bullet.pool]->credited(), damage};
  const std::optional<Health> dealt = rules.on_hit(world, hit);
  if (!dealt) return dealt;
  hit.damage = *dealt;
  deal(world, rules, hit);
  return dealt;
}

void hurt_by_rule(World& world, Rules& rules, const Attack& attack, const EntityRef& target,
                  Health damage) {
  deal(world, rules, {attack, target, world.pools[attack.bullet.pool]->credited(), damage});
}

void set_health(World& world, Entity entity, Health health) {
  const Health before = std::exchange(entity.health(), health);
  if (health < before) report_hit(world, entity, {.damage = static_cast<Health>(before - health)});
}

bool strike(World& world, Rules& rules, const Bullet& bullet, const Target& target, Health damage,
            bool is_contact) {
  if (is_deferred(world, bullet.id, target) || !target.can_be_hit()) return false;
  const std::optional<Health> dealt =
      hurt(world, rules, {bullet.ref, bullet.kind, bullet.source.owner}, target.entity, damage);
  if (!dealt) return false;
  const auto& behaviours = world.phase_of(bullet).behaviours;
  if (behaviours.empty()) return true;

  BehaviourState* state = find_behaviour_state(world, bullet.ref);
  const Strike done{.bullet = bullet,
                    .target = target,
                    .damage = *dealt,
                    .is_contact = is_contact,
                    .is_first = state != nullptr && !std::exchange(state->has_struck, true)};
  for (const auto& behaviour : behaviours) behaviour->on_hit(world, rules, done);
  return true;
}

void strike_area(World& world, Rules& rules, const Bullet& bullet, Fixed radius, Health damage) {
  // A stack, since a strike may cause another.
  std::vector<const Target*>& found = world.scratch.area_targets;
  const std::size_t first = found.size();
  const Side side = world.allegiance_of(bullet).side;
  world.targets.for_each_touching(bullet.position, {radius}, side, bullet.source.rewind_ticks,
                                  [&](const Target& target, Vec position) {
                                    if (world.obstacles.can_see(bullet.position, position, side))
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

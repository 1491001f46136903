#include "server/replication/delivery/lookup.hpp"

#include "server/sim/bullets/lifecycle.hpp"
#include "server/sim/bullets/plans.hpp"
#include "server/sim/entities/parts/ownership.hpp"

namespace volley::replication {

std::optional<Lookup::Found> Lookup::find(const Thing& thing, pool::Row last_seen) const {
  if (thing.type == Thing::Type::bullet)
    return find_bullet({thing.pool_index, thing.handle, last_seen});
  if (thing.type == Thing::Type::field) return find_field(thing);
  if (thing.type == Thing::Type::vitals) {
    return Found{.record = vitals_of(world, static_cast<Seat>(thing.handle.slot)),
                 .interested = interest.everyone()};
  }
  const sim::Entity entity = world.entities[thing.pool_index]->find(thing.handle);
  if (!entity) return std::nullopt;
  const Kinematics kinematics = kinematics_of(entity);
  return Found{entities.state_of(entity), kinematics, interest.in_entity(kinematics)};
}

SeatSet Lookup::audience_of(const Thing& field, sim::Entity entity) const {
  if (!fields.channels()[field.pool_index].is_owners) return interest.everyone();
  if (!entity) return {};
  const std::optional<Seat> owner =
      entity.seat() ? entity.seat() : sim::parts::Ownership::owner_of(entity);
  return owner ? SeatSet().set(*owner) & interest.everyone() : SeatSet{};
}

// A player's class and build are like their vitals, which everyone has.
SeatSet Lookup::interested_in(const Thing& field, sim::Entity entity) const {
  const bool is_for_all =
      !entity || (entity.seat() && fields.channels()[field.pool_index].slot >= max_fields);
  return audience_of(field, entity) &
         (is_for_all ? interest.everyone() : interest.in_entity(kinematics_of(entity)));
}

std::optional<Lookup::Found> Lookup::find_field(const Thing& thing) const {
  sim::EntityPool& pool = *world.entities[fields.channels()[thing.pool_index].kind];
  sim::Entity entity;
  if (!pool.kind().is_player) {
    entity = pool.find(thing.handle);
    if (!entity) return std::nullopt;
  } else if (const sim::Player* player = world.player(static_cast<Seat>(thing.handle.slot))) {
    entity = world.entity_of(*player);
  }
  return Found{.record = fields.record_of(world, thing),
               .interested = interested_in(thing, entity)};
}

std::optional<Lookup::Found> Lookup::find_bullet(sim::BulletRef bullet) const {
  // Filled in place: a copy would read the small fields back in wide loads, which stalls.
  std::optional<Found> found;
  const auto row = sim::find_row(world, bullet);
  if (!row) return found;
  const sim::BulletLife& life = row->at<sim::column::Life>();
  Found& filled = found.emplace();
  filled.record = bullets.record_of(bullet, life);
  // Whoever has the seat now is not its shooter.
  if (world.pools[bullet.pool]->abandoned) {
    if (auto* launch = std::get_if<Launch>(&filled.record)) launch->seat = no_seat;
    if (auto* revision = std::get_if<wire::Revision>(&filled.record)) revision->seat = no_seat;
  }
  filled.interested = interest.in_bullet(*row, world.tick);
  filled.row = row->row();
  if (life.state != nullptr) filled.plan = sim::plan_of(world, *life.state);
  Kinematics& kinematics = filled.kinematics.emplace();
  kinematics = {sim::position_of(*row), sim::velocity_of(*row), interest.reach_of(*row),
                world.pools[bullet.pool]->allegiance.side, true};
  // A wave, or one that accelerates, has no velocity in the hot columns.
  if (life.state != nullptr && kinematics.velocity == Vec{}) {
    const Motion& motion = world.game.bullets[life.launch.kind].ballistics.phases[life.phase()];
    if (is_closed_form(motion.movement))
      kinematics.velocity = polar(std::max(motion.speed, motion.final_speed), life.state->angle);
  }
  return found;
}

}  // namespace volley::replication

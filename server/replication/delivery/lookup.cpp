#include "server/replication/delivery/lookup.hpp"

#include "server/sim/bullets/lifecycle.hpp"

namespace volley::replication {

std::optional<Lookup::Found> Lookup::find(const Thing& thing, pool::Row last_seen) const {
  if (thing.type == Thing::Type::bullet)
    return find_bullet({thing.pool_index, thing.handle, last_seen});
  if (thing.type == Thing::Type::vitals) {
    return Found{.record = vitals_of(world, static_cast<Seat>(thing.handle.slot)),
                 .interested = interest.everyone()};
  }
  const sim::Entity entity = world.entities[thing.pool_index]->find(thing.handle);
  if (!entity) return std::nullopt;
  const Kinematics kinematics = kinematics_of(entity);
  return Found{entities.state_of(entity), kinematics, interest.in_entity(kinematics)};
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
  Kinematics& kinematics = filled.kinematics.emplace();
  kinematics = {sim::position_of(*row), sim::velocity_of(*row), interest.reach_of(*row),
                world.pools[bullet.pool]->allegiance.side, true};
  // A curve has no velocity in the hot columns.
  if (life.state != nullptr && kinematics.velocity == Vec{}) {
    const Motion& motion = world.game.bullets[life.launch.kind].ballistics.phases[life.phase()];
    if (is_closed_form(motion.movement))
      kinematics.velocity = polar(std::max(motion.speed, motion.final_speed), life.state->angle);
  }
  return found;
}

}  // namespace volley::replication

#include "server/replication/lookup.hpp"

#include "server/sim/bullets/lifecycle.hpp"

namespace volley::replication {
namespace {

std::optional<Lookup> look_up_bullet(const sim::World& world, const Interest& interest,
                                     const Thing& thing, pool::Row last_seen) {
  const auto row = sim::find_row(world, {thing.pool_index, thing.handle, last_seen});
  if (!row) return std::nullopt;
  const sim::BulletLife& life = row->at<sim::column::Life>();
  Kinematics kinematics{sim::position_of(*row), sim::velocity_of(*row), interest.reach_of(*row),
                        world.pools[thing.pool_index]->allegiance.side, true};
  // A curve has no velocity in the hot columns.
  if (const sim::BehaviourState* state = life.state;
      state != nullptr && kinematics.velocity == Vec{}) {
    const Motion& motion = world.game.bullets[life.launch.kind].ballistics.phases[state->leg.phase];
    if (is_closed_form(motion.movement))
      kinematics.velocity = polar(std::max(motion.speed, motion.final_speed), state->angle);
  }
  return Lookup{course_of(life), kinematics, interest.in_bullet(*row, world.tick), row->row()};
}

std::optional<Lookup> look_up_entity(const sim::World& world, const Interest& interest,
                                     const Thing& thing) {
  const auto found = [&](const EntityState& state, const Kinematics& kinematics) {
    return Lookup{state, kinematics, interest.in_actor(kinematics)};
  };
  if (thing.pool_index >= world.enemies.size()) {
    const std::size_t kind = thing.pool_index - world.enemies.size();
    const sim::Pickup* pickup = world.pickups[kind]->get(thing.handle);
    if (pickup == nullptr) return std::nullopt;
    return found(pickup->state, kinematics_of(*pickup, world.game.pickups[kind]));
  }
  const sim::Enemy* enemy = world.enemies[thing.pool_index]->get(thing.handle);
  if (enemy == nullptr || !enemy->told) return std::nullopt;
  return found(*enemy->told, kinematics_of(*enemy, world.game.enemies[thing.pool_index]));
}

}  // namespace

Kinematics kinematics_of(const sim::World& world, const sim::Player& player) {
  return {player.body.position, player.body.step, world.game.player.build.radius,
          world.pools[player.pool]->allegiance.side, true};
}

std::optional<Lookup> look_up(const sim::World& world, const Interest& interest, const Thing& thing,
                              pool::Row last_seen) {
  if (thing.type == Thing::Type::bullet) return look_up_bullet(world, interest, thing, last_seen);
  if (thing.type == Thing::Type::entity) return look_up_entity(world, interest, thing);
  return Lookup{.record = vitals_of(world, static_cast<Seat>(thing.handle.slot)),
                .interested = interest.everyone()};
}

std::optional<EntityId> id_of(const sim::World& world, const sim::EntityRef& entity) {
  if (entity.kind >= world.enemies.size()) {
    const sim::Pickup* pickup =
        world.pickups[entity.kind - world.enemies.size()]->get(entity.handle);
    return pickup != nullptr ? std::optional(pickup->state.id) : std::nullopt;
  }
  const sim::Enemy* enemy = world.enemies[entity.kind]->get(entity.handle);
  return enemy != nullptr ? std::optional(enemy->id) : std::nullopt;
}

}  // namespace volley::replication

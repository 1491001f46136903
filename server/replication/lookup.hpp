// Looks up the present state of a thing, and who has an interest in it.
#pragma once

#include "server/replication/relevancy/interest.hpp"

namespace volley::replication {

struct Lookup {
  Record record;
  std::optional<Kinematics> kinematics;
  SeatSet interested;
  pool::Row row = 0;  // A bullet's.
};

[[nodiscard]] Kinematics kinematics_of(const sim::World& world, const sim::Player& player);

/// Nothing once it is dead. It is quicker for a bullet that is still in the row given.
[[nodiscard]] std::optional<Lookup> look_up(const sim::World& world, const Interest& interest,
                                            const Thing& thing, pool::Row last_seen);

/// The id of an enemy or a pickup, if it is alive.
[[nodiscard]] std::optional<EntityId> id_of(const sim::World& world, const sim::EntityRef& entity);

[[nodiscard]] inline Kinematics kinematics_of(const sim::Enemy& enemy, const sim::EnemyKind& kind) {
  return {enemy.body.position, enemy.body.step, kind.build.radius, sim::enemy_side, true};
}
[[nodiscard]] inline Kinematics kinematics_of(const sim::Pickup& pickup,
                                              const sim::PickupKind& kind) {
  return {.position = pickup.position, .velocity = pickup.state.velocity(), .reach = kind.radius};
}

/// Visits `(thing, interested)` for every enemy and pickup.
template <class Visit>
void for_each_entity(const sim::World& world, const Interest& interest, Visit visit) {
  std::uint32_t pool_index = 0;
  const auto visit_entities = [&](const auto& pools, const auto& kinds) {
    for (std::size_t kind = 0; kind < kinds.size(); ++kind, ++pool_index) {
      const auto& entities = *pools[kind];
      for (pool::Row row = 0; row < entities.size(); ++row) {
        visit(Thing{Thing::Type::entity, pool_index, entities.handle_at(row)},
              interest.in_actor(kinematics_of(entities[row], kinds[kind])));
      }
    }
  };
  visit_entities(world.enemies, world.game.enemies);
  visit_entities(world.pickups, world.game.pickups);
}

}  // namespace volley::replication

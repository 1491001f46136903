// Looks up the present state of a thing, and who has an interest in it.
#pragma once

#include "server/replication/interest.hpp"

namespace volley::replication {

struct Lookup {
  Record record;
  std::optional<Presence> presence;
  SeatSet interested;
};

[[nodiscard]] Presence presence_of(const sim::World& world, const sim::Player& player);

/// Nothing once it is dead.
[[nodiscard]] std::optional<Lookup> look_up(const sim::World& world, const Interest& interest,
                                            const Thing& thing);

/// The id of an enemy or a pickup, if it is alive.
[[nodiscard]] std::optional<EntityId> id_of(const sim::World& world, const sim::EntityRef& entity);

[[nodiscard]] inline Presence presence_of(const sim::Enemy& enemy, const sim::EnemyKind& kind) {
  return {enemy.body.position, enemy.body.step, kind.build.radius, sim::enemy_side, true};
}
[[nodiscard]] inline Presence presence_of(const sim::Pickup& pickup, const sim::PickupKind& kind) {
  return {.position = pickup.position, .velocity = pickup.state.velocity(), .reach = kind.radius};
}

/// Visits `(thing, interested)` for every bullet, enemy and pickup.
template <class Visit>
void for_each_thing(const sim::World& world, const Interest& interest, Visit visit) {
  std::uint32_t shelf = 0;
  const auto visit_entities = [&](const auto& pools, const auto& kinds) {
    for (std::size_t kind = 0; kind < kinds.size(); ++kind, ++shelf) {
      const auto& entities = *pools[kind];
      for (pool::Row row = 0; row < entities.size(); ++row) {
        visit(Thing{Thing::Type::entity, shelf, entities.handle_at(row)},
              interest.in_actor(presence_of(entities[row], kinds[kind])));
      }
    }
  };
  visit_entities(world.enemies, world.game.enemies);
  visit_entities(world.pickups, world.game.pickups);

  for (shelf = 0; shelf < world.pools.size(); ++shelf) {
    if (!world.pools[shelf]) continue;
    sim::BulletPool& bullets = world.pools[shelf]->bullets;
    for (pool::Row row = 0; row < bullets.size(); ++row) {
      const sim::BulletRow bullet = bullets.cursor(row);
      visit(Thing{Thing::Type::bullet, shelf, bullet.handle()},
            interest.in_bullet(bullet, world.tick));
    }
  }
}

}  // namespace volley::replication

#include "server/replication/delivery/replication_state.hpp"

namespace volley::replication {

std::size_t most_bullets(const sim::Game& game, sim::PoolIndex pool) {
  const bool is_enemies = pool == sim::World::enemy_pool && game.has_enemy_bullets();
  const auto& limits = is_enemies ? game.enemy_bullet_pool : game.session_pool;
  return std::min(limits.soft_cap, game.max_bullets);
}

void ReplicationState::reserve_for(const sim::World& world) {
  const sim::Game& game = world.game;
  const auto reserve = [this](Thing::Type type, std::size_t pool_index, std::size_t slots) {
    std::vector<Entries>& tables = tables_of(type);
    tables.resize(std::max(tables.size(), pool_index + 1));
    tables[pool_index].reserve(slots);
  };
  reserve(Thing::Type::vitals, 0, game.max_players);
  std::size_t kind = 0;
  for (const auto& enemy : game.enemies) reserve(Thing::Type::entity, kind++, enemy.pool.hard_cap);
  for (const auto& pickup : game.pickups)
    reserve(Thing::Type::entity, kind++, pickup.pool.hard_cap);
  for (sim::PoolIndex pool = 0; pool < world.pools.size(); ++pool)
    reserve(Thing::Type::bullet, pool, most_bullets(game, pool));
}

ReplicationState::Entry& ReplicationState::open(const Thing& thing, std::uint32_t id) {
  Entries& pool_index = entries_of(thing);
  if (thing.handle.slot >= pool_index.size()) pool_index.resize(thing.handle.slot + 1);
  Entry& entry = pool_index[thing.handle.slot];
  if (entry.generation != thing.handle.generation)
    entry = {.generation = thing.handle.generation, .id = id};
  return entry;
}

void ReplicationState::forget(Seat seat, bool is_new_session) {
  for (std::vector<Entries>& tables : tables_) {
    for (Entries& pool_index : tables) {
      for (Entry& entry : pool_index) {
        entry.current[seat] = entry.holding[seat] = false;
        if (is_new_session) entry.told[seat] = false;
      }
    }
  }
}

}  // namespace volley::replication

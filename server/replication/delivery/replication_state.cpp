#include "server/replication/delivery/replication_state.hpp"

namespace volley::replication {

void ReplicationState::reserve_for(const sim::World& world) {
  const sim::Game& game = world.game;
  map_of(Thing::Type::vitals).reserve(0, game.max_players);
  for (const auto& pool : world.non_players())
    map_of(Thing::Type::entity).reserve(pool->kind_index(), pool->kind().pool.hard_cap);
  for (sim::PoolIndex pool = 0; pool < world.pools.size(); ++pool)
    map_of(Thing::Type::bullet).reserve(pool, sim::bullet_capacity(world, pool));
}

void ReplicationState::forget(Seat seat, bool is_new_session) {
  for (SlotMap<Entry>& map : maps_) {
    map.for_each([&](Entry& entry) {
      entry.current[seat] = entry.holding[seat] = false;
      if (is_new_session) entry.ever_sent[seat] = false;
    });
  }
}

}  // namespace volley::replication

#include "server/replication/ledger.hpp"

namespace volley::replication {

std::size_t most_bullets(const sim::Game& game, sim::PoolIndex pool) {
  const bool is_enemies = pool == sim::World::enemy_pool && game.has_enemy_bullets();
  const auto& limits = is_enemies ? game.enemy_bullet_pool : game.session_pool;
  return std::min(limits.soft_cap, game.max_bullets);
}

void Ledger::reserve_for(const sim::World& world) {
  const sim::Game& game = world.game;
  const auto reserve = [this](Thing::Type type, std::size_t shelf, std::size_t slots) {
    std::vector<Shelf>& shelves = shelves_of(type);
    shelves.resize(std::max(shelves.size(), shelf + 1));
    shelves[shelf].reserve(slots);
  };
  reserve(Thing::Type::vitals, 0, game.max_players);
  std::size_t kind = 0;
  for (const auto& enemy : game.enemies) reserve(Thing::Type::entity, kind++, enemy.pool.hard_cap);
  for (const auto& pickup : game.pickups)
    reserve(Thing::Type::entity, kind++, pickup.pool.hard_cap);
  for (sim::PoolIndex pool = 0; pool < world.pools.size(); ++pool)
    reserve(Thing::Type::bullet, pool, most_bullets(game, pool));
}

Ledger::Entry& Ledger::open(const Thing& thing, std::uint32_t id) {
  Shelf& shelf = shelf_of(thing);
  if (thing.handle.slot >= shelf.size()) shelf.resize(thing.handle.slot + 1);
  Entry& entry = shelf[thing.handle.slot];
  if (entry.generation != thing.handle.generation)
    entry = {.generation = thing.handle.generation, .id = id};
  return entry;
}

void Ledger::forget(Seat seat, bool is_new_session) {
  for (std::vector<Shelf>& shelves : shelves_) {
    for (Shelf& shelf : shelves) {
      for (Entry& entry : shelf) {
        entry.current[seat] = entry.holding[seat] = false;
        if (is_new_session) entry.told[seat] = false;
      }
    }
  }
}

}  // namespace volley::replication

#include "server/replication/ledger.hpp"

namespace volley::replication {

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
  seen_to_.resize(world.pools.size(), {SeatSet{}});
  for (std::size_t pool = 0; pool < world.pools.size(); ++pool) {
    const bool is_enemies = pool == sim::World::enemy_pool && game.has_enemy_bullets();
    const auto& limits = is_enemies ? game.enemy_bullet_pool : game.session_pool;
    const std::size_t slots = std::min(limits.soft_cap, game.max_bullets);
    reserve(Thing::Type::bullet, pool, slots);
    if (game.view) seen_to_[pool].reserve(slots + 1);
  }
}

Ledger::Entry& Ledger::open(const Thing& thing, std::uint32_t id) {
  Shelf& shelf = shelf_of(thing);
  if (thing.handle.slot >= shelf.size()) shelf.resize(thing.handle.slot + 1);
  Entry& entry = shelf[thing.handle.slot];
  if (entry.generation != thing.handle.generation)
    entry = {.generation = thing.handle.generation, .id = id};
  return entry;
}

void Ledger::note_seen_to(const Thing& bullet, const SeatSet& seats) {
  std::vector<SeatSet>& sets = seen_to_[bullet.shelf];
  if (bullet.handle.slot + 1 >= sets.size()) sets.resize(bullet.handle.slot + 2);
  sets[bullet.handle.slot] = seats;
}

void Ledger::forget(Seat seat, bool is_new_session) {
  for (std::vector<SeatSet>& sets : seen_to_) {
    for (SeatSet& seats : sets) seats[seat] = false;
  }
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

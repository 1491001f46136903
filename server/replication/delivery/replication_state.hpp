// Which of a room's clients have been sent what, as a few bits beside each slot of each pool.
#pragma once

#include "server/sim/world.hpp"

namespace volley::replication {

using sim::SeatSet;

/// Something with a state that clients keep a copy of.
struct Thing {
  enum class Type : std::uint8_t { vitals, entity, bullet };

  Type type = Type::vitals;
  std::uint32_t pool_index = 0;  // An entity's kind, or a bullet's pool.
  pool::Handle handle;           // For vitals, the slot is the seat.

  [[nodiscard]] static Thing of(Seat seat) { return {Type::vitals, 0, {seat, 1}}; }
  [[nodiscard]] static Thing of(const sim::EntityRef& entity) {
    return {Type::entity, entity.kind, entity.handle};
  }
  [[nodiscard]] static Thing of(sim::BulletRef bullet) {
    return {Type::bullet, bullet.pool, bullet.handle};
  }
};

class ReplicationState {
 public:
  struct alignas(64) Entry {
    SeatSet current;  // Its latest state is on the way to them, or has arrived.
    SeatSet holding;  // They may have a copy, right or wrong.
    SeatSet told;     // They have been sent it at some time.
    std::uint32_t generation = 0;
    std::uint32_t id = 0;
    bool is_listed = false;
    bool is_fresh = false;  // It has changed since the last snapshot.
  };

  /// Makes room for all that the world's present pools can hold.
  void reserve_for(const sim::World& world);

  /// Null for a life that has had no entry, or whose slot has a later life's.
  [[nodiscard]] Entry* find(const Thing& thing) {
    Entries& pool_index = entries_of(thing);
    Entry* entry = thing.handle.slot < pool_index.size() ? &pool_index[thing.handle.slot] : nullptr;
    return entry != nullptr && entry->generation == thing.handle.generation ? entry : nullptr;
  }

  /// Asks ahead for the entry of its slot.
  void prefetch(const Thing& thing) {
    const Entries& pool_index = entries_of(thing);
    if (thing.handle.slot < pool_index.size()) pool::prefetch(pool_index[thing.handle.slot]);
  }

  /// The entry of something that is alive. A new life gets a blank one.
  Entry& open(const Thing& thing, std::uint32_t id);

  /// For a client that has no copy of anything. What its session was told before stays told.
  void forget(Seat seat, bool is_new_session);

 private:
  using Entries = std::vector<Entry>;  // By slot.

  [[nodiscard]] std::vector<Entries>& tables_of(Thing::Type type) {
    return tables_[static_cast<std::size_t>(type)];
  }
  [[nodiscard]] Entries& entries_of(const Thing& thing) {
    return tables_of(thing.type)[thing.pool_index];
  }

  std::array<std::vector<Entries>, 3> tables_;
};

/// The most that the pool with this index holds, as the game sets its caps.
[[nodiscard]] std::size_t most_bullets(const sim::Game& game, sim::PoolIndex pool);

}  // namespace volley::replication

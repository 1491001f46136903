// Which of a room's clients have been sent what, as a few bits beside each slot of each pool.
#pragma once

#include "server/sim/world.hpp"

namespace volley::replication {

using sim::SeatSet;

/// Something with a state that clients keep a copy of.
struct Thing {
  enum class Type : std::uint8_t { vitals, entity, bullet };

  Type type = Type::vitals;
  std::uint32_t shelf = 0;  // An entity's kind, or a bullet's pool.
  pool::Handle handle;      // For vitals, the slot is the seat.

  [[nodiscard]] static Thing of(Seat seat) { return {Type::vitals, 0, {seat, 1}}; }
  [[nodiscard]] static Thing of(const sim::EntityRef& entity) {
    return {Type::entity, entity.kind, entity.handle};
  }
  [[nodiscard]] static Thing of(sim::BulletRef bullet) {
    return {Type::bullet, bullet.pool, bullet.handle};
  }
};

class Ledger {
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
    Shelf& shelf = shelf_of(thing);
    Entry* entry = thing.handle.slot < shelf.size() ? &shelf[thing.handle.slot] : nullptr;
    return entry != nullptr && entry->generation == thing.handle.generation ? entry : nullptr;
  }

  /// Asks ahead for the entry of its slot.
  void prefetch(const Thing& thing) {
    const Shelf& shelf = shelf_of(thing);
    if (thing.handle.slot < shelf.size()) pool::prefetch(shelf[thing.handle.slot]);
  }

  /// The entry of something that is alive. A new life gets a blank one.
  Entry& open(const Thing& thing, std::uint32_t id);

  /// For a client that has no copy of anything. What its session was told before stays told.
  void forget(Seat seat, bool is_new_session);

 private:
  using Shelf = std::vector<Entry>;  // By slot.

  [[nodiscard]] std::vector<Shelf>& shelves_of(Thing::Type type) {
    return shelves_[static_cast<std::size_t>(type)];
  }
  [[nodiscard]] Shelf& shelf_of(const Thing& thing) { return shelves_of(thing.type)[thing.shelf]; }

  std::array<std::vector<Shelf>, 3> shelves_;
};

/// The most that the pool with this index holds, as the game sets its caps.
[[nodiscard]] std::size_t most_bullets(const sim::Game& game, sim::PoolIndex pool);

}  // namespace volley::replication

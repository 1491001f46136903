// Which of a room's clients have been sent each thing, as a few sets of seats beside its slot.
#pragma once

#include "server/replication/slot_map.hpp"
#include "server/replication/thing.hpp"
#include "server/sim/world.hpp"

namespace volley::replication {

class ReplicationState {
 public:
  struct alignas(64) Entry {
    SeatSet current;    // Clients to which its latest state is on the way, or has arrived.
    SeatSet holding;    // Clients that may have a copy of it, right or wrong.
    SeatSet ever_sent;  // Clients that have been sent it at some time.
    std::uint32_t generation = 0;
    std::uint32_t id = 0;
    bool is_listed = false;  // It is queued for the next send list.
    bool is_fresh = false;   // It has changed since the last snapshot.
  };

  /// Makes room for all that the world's present pools can hold.
  void reserve_for(const sim::World& world);

  void reserve_field_channel(std::size_t channel, std::size_t slots) {
    map_of(Thing::Type::field).reserve(channel, slots);
  }

  // See `SlotMap` for these two.
  [[nodiscard]] Entry* find(const Thing& thing) {
    return map_of(thing.type).find(thing.pool_index, thing.handle);
  }
  Entry& open(const Thing& thing) {
    return map_of(thing.type).open(thing.pool_index, thing.handle);
  }

  void prefetch(const Thing& thing) {
    if (const Entry* entry = map_of(thing.type).slot(thing.pool_index, thing.handle))
      pool::prefetch(*entry);
  }

  /// For a client that has no copy of anything. If it has only reconnected, `ever_sent` stays.
  void forget(Seat seat, bool is_new_session);

 private:
  [[nodiscard]] SlotMap<Entry>& map_of(Thing::Type type) {
    return maps_[static_cast<std::size_t>(type)];
  }

  std::array<SlotMap<Entry>, 4> maps_;
};

}  // namespace volley::replication

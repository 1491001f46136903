// A client's enemies and pickups. Word of them may come late, twice or in any order.
#pragma once

#include "client_stub/library/id_table.hpp"
#include "protocol/wire/records.hpp"

namespace volley::client {

/// An enemy or a pickup at one tick.
struct Entity {
  EntityId id;
  EntityKindIndex kind = 0;
  Vec position;
  Facing facing = 0;
  std::uint16_t health = 0;
};

class EntityTable {
 public:
  /// Takes a datagram's records. Those of the ticks up to `settled` are known, and are ignored.
  void apply(const wire::Snapshot& snapshot, Tick settled);

  /// In the order of their ids.
  template <class Visit>
  void for_each(Tick tick, const Arena& arena, Visit visit) const {
    for (const auto& entry : known_.entries()) {
      if (!entry.thing.is_removed) visit(entry.thing.at(tick, arena));
    }
  }

  [[nodiscard]] std::optional<Entity> find(EntityId id, Tick tick, const Arena& arena) const;

 private:
  struct Known {
    EntityState state;
    Vec velocity;
    Tick told;  // The tick of the datagram that said so.
    /// Keeping it for a while stops older word from reviving it.
    bool is_removed = false;

    [[nodiscard]] Entity at(Tick tick, const Arena& arena) const;
  };

  void put(EntityId id, const Known& news);

  IdTable<EntityId, Known> known_;
};

}  // namespace volley::client

// A client's enemies and pickups. Word of them may come late, twice or in any order.
#pragma once

#include "client_stub/library/id_table.hpp"
#include "client_stub/library/instant.hpp"
#include "protocol/wire/records.hpp"

namespace volley::client {

/// An enemy or a pickup at one instant.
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
  /// Nothing before `oldest_shown` is asked about any more.
  void apply(const wire::Snapshot& snapshot, Tick settled, Tick oldest_shown);

  /// In the order of their ids.
  template <class Visit>
  void for_each(Instant time, const Arena& arena, Visit visit) const {
    for (const auto& entry : known_.entries()) {
      if (const auto entity = entry.thing.at(time, arena)) visit(*entity);
    }
  }

  /// The same for drawing: each correction is spread over the next few ticks.
  template <class Visit>
  void for_each_smoothed(Instant time, const Arena& arena, Visit visit) const {
    for (const auto& entry : known_.entries()) {
      if (const auto entity = entry.thing.at(time, arena, true)) visit(*entity);
    }
  }
  [[nodiscard]] std::optional<Entity> find(EntityId id, Instant time, const Arena& arena) const;

 private:
  struct Stretch {
    EntityState state;
    Vec velocity;
    Vec error;  // To where it was being shown as the stretch began.

    [[nodiscard]] Vec error_at(Instant time) const;
  };

  struct Known {
    static constexpr std::size_t max_stretches = 4;

    /// Oldest first. Others are shown a little in the past, between two of these.
    InlineList<Stretch, max_stretches> stretches;
    bool has_dropped_any = false;
    Tick heard;  // Of the newest datagram about it.
    /// From then on. Keeping it for a while stops older word from reviving it.
    bool is_gone = false;

    void add(const EntityState& state);
    [[nodiscard]] std::optional<Entity> at(Instant time, const Arena& arena,
                                           bool is_smoothed = false) const;
  };

  /// Makes the change, unless what is known is newer.
  template <class Change>
  void hear(EntityId id, Tick tick, Change change);

  IdTable<EntityId, Known> known_;
};

}  // namespace volley::client

// The entities that a client knows of, other than players. Their records may arrive late, twice or
// in any order.
#pragma once

#include "client_stub/library/id_table.hpp"
#include "client_stub/library/instant.hpp"
#include "protocol/wire/records.hpp"

namespace volley::client {

/// An entity at one instant.
struct Entity {
  EntityId id;
  EntityKindIndex kind = 0;
  Vec position;
  Facing facing = 0;
  std::uint16_t health = 0;
};

class EntityTable {
 public:
  /// Applies a datagram's entity records. Ticks before `settled` are fully known, so their
  /// datagrams are ignored. No time before `oldest_shown` will be queried again.
  void apply(const wire::Snapshot& snapshot, Tick settled, Tick oldest_shown);

  /// Visits each `Entity` that exists at `time`, in id order.
  template <class Visit>
  void for_each(Instant time, const Arena& arena, Visit visit) const {
    for (const auto& entry : tracks_.entries()) {
      if (const auto entity = entry.thing.at(time, arena)) visit(*entity);
    }
  }

  /// Like `for_each`, but for drawing: each correction is spread over the next few ticks. Each
  /// is shown at `time_of(kind)`.
  template <class TimeOf, class Visit>
  void for_each_smoothed(TimeOf time_of, const Arena& arena, Visit visit) const {
    for (const auto& entry : tracks_.entries()) {
      if (entry.thing.keyframes.size() == 0) continue;
      const Instant time = time_of(entry.thing.keyframes[0].state.kind);
      if (const auto entity = entry.thing.at(time, arena, true)) visit(*entity);
    }
  }
  [[nodiscard]] std::optional<Entity> find(EntityId id, Instant time, const Arena& arena) const;

  /// Visits `(state, velocity)` for the newest state of each entity that is not gone.
  template <class Visit>
  void for_each_newest(Visit visit) const {
    for (const auto& [key, track] : tracks_.entries()) {
      if (const Keyframe* newest = track.newest()) visit(newest->state, newest->velocity);
    }
  }
  /// Returns null if the entity is gone or unknown.
  [[nodiscard]] const EntityState* newest(EntityId id) const {
    const Track* track = tracks_.find(id);
    const Keyframe* newest = track != nullptr ? track->newest() : nullptr;
    return newest != nullptr ? &newest->state : nullptr;
  }

 private:
  /// One state from the server, which is extrapolated until the next.
  struct Keyframe {
    EntityState state;
    Vec velocity;
    Vec error;  // From the state's origin to where the entity was being shown at that tick.

    [[nodiscard]] Vec error_at(Instant time) const;
  };

  struct Track {
    static constexpr std::size_t max_keyframes = 4;

    /// Oldest first. Entities are shown a little in the past, between two of these.
    InlineList<Keyframe, max_keyframes> keyframes;
    bool has_dropped_any = false;
    Tick updated_at;  // The tick of the newest datagram about this entity.
    /// The entity is gone as of `updated_at`. Its entry is kept for a while, so that an older
    /// record cannot revive it.
    bool is_gone = false;

    void add(const EntityState& state);
    [[nodiscard]] const Keyframe* newest() const {
      return is_gone || keyframes.size() == 0 ? nullptr : &keyframes[keyframes.size() - 1];
    }
    [[nodiscard]] std::optional<Entity> at(Instant time, const Arena& arena,
                                           bool is_smoothed = false) const;
  };

  /// Applies `change` to the entity's entry, unless the entry is newer than `tick`.
  template <class Change>
  void update_track(EntityId id, Tick tick, Change change);

  IdTable<EntityId, Track> tracks_;
};

}  // namespace volley::client

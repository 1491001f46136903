// A client's copy of its room, built from snapshots and reliable events.
#pragma once

#include <utility>

#include "client_stub/library/bullet_table.hpp"
#include "client_stub/library/entity_table.hpp"
#include "client_stub/library/field_table.hpp"
#include "client_stub/library/pose_track.hpp"
#include "protocol/link/sequence_window.hpp"

namespace volley::client {

struct Player {
  wire::Vitals vitals;
  wire::Pose pose;
  std::optional<Tick> vitals_tick;  // The ticks of the newest vitals and pose received.
  std::optional<Tick> pose_tick;
  PoseTrack track;
  bool is_named = false;  // Whether `name` and `joined` have been received.
  bool is_bot = false;
  std::string name;
  /// Bullets that were launched from this seat earlier belong to someone who has left.
  Tick joined;
  /// The joins seen for this seat. During a pause, several can share one tick.
  std::uint32_t occupants = 0;
};

/// Converts an attached bullet (a sword or a cone) from owner-relative to world coordinates.
inline void attach_to(Bullet& bullet, Stance owner) {
  bullet.position = owner.position + bullet.position;
  if (bullet.motion->movement == Movement::cone) bullet.angle = owner.aim;
}

/// A key that identifies a flash, and sorts flashes oldest first.
[[nodiscard]] inline std::pair<Tick, std::uint16_t> order_of(const Flash& flash) {
  return {flash.tick, flash.number};
}

class Replica {
 public:
  /// What a player is now.
  struct Build {
    std::size_t player_class = 0;
    Fixed radius;
    std::uint16_t full_health = 0;
  };

  explicit Replica(Definitions game);
  Replica(const Replica&) = delete;
  Replica& operator=(const Replica&) = delete;

  /// Datagrams may come in any order. `received` includes this one's `sequence`.
  void apply(const wire::Snapshot& snapshot, link::Sequence sequence,
             const link::SequenceWindow& received);

  void set_occupant(Seat seat, std::string name, Tick joined, bool is_bot);

  [[nodiscard]] const Definitions& game() const { return game_; }

  /// The newest tick received, or `nullopt` before the first snapshot.
  [[nodiscard]] std::optional<Tick> tick() const { return tick_; }

  /// The latest tick at which the replica is known to have matched the server. While this is behind
  /// `tick()`, lost data may still be on its way.
  [[nodiscard]] std::optional<Tick> complete_tick() const { return complete_tick_; }

  /// By seat.
  [[nodiscard]] std::span<const Player> players() const { return players_; }

  /// Whether the seat is occupied and its player is in view, so that their position is known.
  [[nodiscard]] bool sees(const Player& player) const;

  /// Visits each `Bullet` that is alive at the newest tick, in the order of their ids.
  template <class Visit>
  void for_each_bullet(Visit visit) const {
    const Instant now{tick_.value_or(Tick{})};
    bullets_.for_each_flight(now.tick, [&](const Flight& flight, LifeId id) {
      std::optional<Bullet> bullet = flight.at(now, id, game_);
      if (!bullet) return;
      if (is_attached(bullet->motion->movement)) {
        const std::optional<Stance> owner = find_owner(flight.seat, flight.course.anchor, now, now);
        if (!owner) return;
        attach_to(*bullet, *owner);
      }
      visit(std::as_const(*bullet));
    });
  }

  /// Visits each `Entity` at the newest tick, in the order of their ids.
  template <class Visit>
  void for_each_entity(Visit visit) const {
    entities_.for_each({tick_.value_or(Tick{})}, game_.arena, visit);
  }

  [[nodiscard]] const BulletTable& bullets() const { return bullets_; }
  [[nodiscard]] const EntityTable& entities() const { return entities_; }
  [[nodiscard]] const FieldTable& fields() const { return fields_; }

  [[nodiscard]] Build build_of(Seat seat) const;
  /// Of the local player's bullet pool, or 0 if it is unknown.
  [[nodiscard]] std::uint32_t hard_cap() const;
  [[nodiscard]] std::optional<Seat> owner_of(EntityId id) const;
  [[nodiscard]] Allegiance allegiance_of(EntityId id, EntityKindIndex kind) const;
  /// For a player's seat, or a bullet's.
  [[nodiscard]] Allegiance allegiance_of(Seat seat) const;

  /// The walls, and the blockers as they are last known, carried forward to the end of that tick.
  /// Valid until the next call.
  [[nodiscard]] const Obstacles& obstacles_at(Tick tick) const;

  /// Whether an attached bullet is on an entity. One that a player owns fires from their seat.
  [[nodiscard]] bool is_entitys(Seat seat, EntityId anchor) const {
    // A server of wire version 1 names an anchor for players too.
    return !is_players(seat) || (anchor != EntityId{} && has_ownable_kinds_);
  }
  /// Returns the stance of an attached bullet's owner, or `nullopt` if it is unknown.
  [[nodiscard]] std::optional<Stance> find_owner(Seat seat, EntityId anchor, Instant for_players,
                                                 Instant for_enemies) const;

  /// The beams and blasts of the last `Flash::max_age_ticks`, oldest first and each once.
  [[nodiscard]] std::span<const Flash> flashes() const { return flashes_; }

  /// The hits that have newly arrived. The caller removes those that it has read.
  [[nodiscard]] std::vector<HitReport>& new_hits() { return new_hits_; }

  /// Whether an entity that has just disappeared was removed from the world, not just from the
  /// view.
  [[nodiscard]] bool was_removed(EntityId id) const;

  // These count each bullet once, however often its records are repeated.
  [[nodiscard]] std::uint64_t bullets_seen() const { return bullets_.launches_seen(); }
  [[nodiscard]] std::uint64_t early_deaths_seen() const { return bullets_.deaths_seen(); }

  /// How many times `tick()` has advanced.
  [[nodiscard]] std::uint64_t snapshots() const { return snapshots_; }

 private:
  /// The datagrams that together make the newest tick complete.
  struct Needed {
    link::Sequence last = 0;
    std::uint8_t count = 0;
  };

  void note_removals(const wire::Snapshot& snapshot, Tick now);
  void add_hits(const wire::Snapshot& snapshot, Tick now);
  void apply_to_players(const wire::Snapshot& snapshot);
  void add_flashes(const wire::Snapshot& snapshot, Tick now);
  [[nodiscard]] bool has_all_needed(const link::SequenceWindow& received) const;

  Definitions game_;
  std::vector<Player> players_;
  BulletTable bullets_;
  EntityTable entities_;
  FieldTable fields_;
  std::vector<Flash> flashes_;
  std::vector<HitReport> new_hits_;
  std::vector<std::pair<Tick, std::uint16_t>> hits_seen_;  // Sorted, to take each only once.
  bool has_blocker_kinds_;
  bool has_ownable_kinds_;
  // A cache, which holds for any tick while no blocker moves.
  mutable Obstacles obstacles_;
  mutable std::optional<Tick> obstacles_tick_;
  mutable bool has_moving_blockers_ = false;
  IdTable<EntityId, Tick> removals_;  // At least those of the last few seconds.
  std::optional<Tick> tick_;
  std::optional<Tick> complete_tick_;
  Needed needed_;
  std::uint64_t snapshots_ = 0;
};

}  // namespace volley::client

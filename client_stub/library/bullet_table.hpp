// The bullets that a client knows of. Their records may arrive late, twice or in any order.
#pragma once

#include "client_stub/library/flight.hpp"
#include "client_stub/library/id_table.hpp"
#include "protocol/wire/records.hpp"

namespace volley::client {

class BulletTable {
 public:
  /// Applies a datagram's bullet records. `now` is the newest tick known before this datagram.
  void apply(const wire::Snapshot& snapshot, const Definitions& game, Tick now);

  struct Row {
    const Flight* flight = nullptr;  // Null if it has no course, or a record has ended it.
    LifeId id;
    std::optional<Tick> died;
  };

  /// The rows are in the order of their ids.
  [[nodiscard]] Row row(std::size_t index, Tick tick) const {
    const Life& life = lives_.entries()[index].thing;
    if (!life.flies_at(tick)) return {};
    return {&life.flight, id_of_row(index), life.died};
  }
  [[nodiscard]] LifeId id_of_row(std::size_t index) const {
    return {static_cast<std::uint32_t>(lives_.entries()[index].key)};
  }
  // See `IdTable`.
  [[nodiscard]] std::uint32_t sweeps() const { return lives_.sweeps(); }
  [[nodiscard]] std::span<std::uint8_t> changed_rows() const { return lives_.changed(); }

  /// Calls `visit(flight, id)` for each bullet that no record has ended by that tick.
  template <class Visit>
  void for_each_flight(Tick tick, Visit visit) const {
    for (const auto& [key, life] : lives_.entries()) {
      if (life.flies_at(tick)) visit(life.flight, LifeId{static_cast<std::uint32_t>(key)});
    }
  }

  /// An upper bound on `own_alive` for any tick after the newest, which costs nothing.
  [[nodiscard]] std::size_t own_known() const { return own_.size(); }
  /// How many of the local player's bullets are alive at a tick after the newest, as far as can be
  /// foreseen.
  [[nodiscard]] std::size_t own_alive(Tick tick, const Definitions& game) const;

  /// The local player's bullets that first appeared in the last datagram.
  [[nodiscard]] std::span<const wire::Revision> new_own() const { return new_own_; }

  // These count each bullet once, however often its records are repeated.
  [[nodiscard]] std::uint64_t launches_seen() const { return launches_seen_; }
  [[nodiscard]] std::uint64_t deaths_seen() const { return deaths_seen_; }

 private:
  /// What is known of one bullet. A death or an exit that arrives first gets an entry too, so that
  /// a late launch cannot revive the bullet.
  struct Life {
    /// The kind of record that the course came from.
    enum class Source : std::uint8_t { none, launch, revision };

    [[nodiscard]] bool flies_at(Tick tick) const {
      return source != Source::none && !has_exited && (!died || tick < *died);
    }

    std::optional<Tick> died;
    Source source = Source::none;
    bool has_exited = false;
    Flight flight;
    Tick updated_at;  // The tick of the newest datagram with a course or an exit for this bullet.
    Tick forget_at;   // From this tick on, no record can affect the bullet.
  };

  /// One of the local player's bullets.
  struct Own {
    LifeId id;
    Tick latest_end;
    mutable std::optional<Tick> end;  // Worked out when it is first needed.
  };

  void note_own_course(LifeId id, Tick latest_end);
  void add_course(const wire::Revision& revision, Life::Source source, const Definitions& game,
                  Tick updated_at, Tick now);
  void add_plan(LifeId id, const std::shared_ptr<const Plan>& plan, const Definitions& game,
                Tick sent);
  /// Applies `change` to the bullet's entry, creating the entry first if there is none.
  template <class Change>
  void add_ending(LifeId id, Tick tick, const Definitions& game, Change change);

  IdTable<LifeId, Life> lives_;
  std::vector<wire::Revision> new_own_;
  std::vector<Own> own_;  // By id.
  std::uint64_t launches_seen_ = 0;
  std::uint64_t deaths_seen_ = 0;
};

}  // namespace volley::client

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

  /// Calls `visit(bullet, anchor)` for each bullet alive at `time`, in id order. An attached
  /// bullet's position is relative to its owner: its seat's player, or the enemy `anchor`.
  template <class Visit>
  void for_each_alive(Instant time, const Definitions& game, Visit visit) const {
    for (const auto& [key, life] : lives_.entries()) {
      if (life.source == Life::Source::none || life.has_exited ||
          (life.died && time.tick >= *life.died))
        continue;
      const LifeId id{static_cast<std::uint32_t>(key)};
      if (auto bullet = life.flight.at(time, id, game)) visit(*bullet, life.flight.course.anchor);
    }
  }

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

    std::optional<Tick> died;
    Source source = Source::none;
    bool has_exited = false;
    Flight flight;    // Every frame reads only the fields above and the start of this one.
    Tick updated_at;  // The tick of the newest datagram with a course or an exit for this bullet.
    Tick forget_at;   // From this tick on, no record can affect the bullet.
  };

  void add_course(const wire::Revision& revision, Life::Source source, const Definitions& game,
                  Tick updated_at, Tick now);
  /// Applies `change` to the bullet's entry, creating the entry first if there is none.
  template <class Change>
  void add_ending(LifeId id, Tick tick, const Definitions& game, Change change);

  IdTable<LifeId, Life> lives_;
  std::vector<wire::Revision> new_own_;
  std::uint64_t launches_seen_ = 0;
  std::uint64_t deaths_seen_ = 0;
};

}  // namespace volley::client

// A client's bullets. Word of them may come late, twice or in any order.
#pragma once

#include "client_stub/library/flight.hpp"
#include "client_stub/library/id_table.hpp"
#include "protocol/wire/records.hpp"

namespace volley::client {

class BulletTable {
 public:
  /// Takes a datagram's records. `now` is the newest tick known before it.
  void apply(const wire::Snapshot& snapshot, const Definitions& game, Tick now);

  /// Visits `(bullet, anchor)` for each that is alive at the time, in the order of their ids. The
  /// position of an attached one is relative to its owner: its seat's player, or the enemy
  /// `anchor`.
  template <class Visit>
  void for_each_alive(Instant time, const Definitions& game, Visit visit) const {
    for (const auto& [key, life] : lives_.entries()) {
      if (life.told == Life::Told::nothing || life.has_exited ||
          (life.died && time.tick >= *life.died))
        continue;
      const LifeId id{static_cast<std::uint32_t>(key)};
      if (auto bullet = life.flight.at(time, id, game)) visit(*bullet, life.flight.course.anchor);
    }
  }

  /// The bullets from the player's own seat that the last datagram was the first to tell of.
  [[nodiscard]] std::span<const wire::Revision> new_own() const { return new_own_; }

  // Each life counts once.
  [[nodiscard]] std::uint64_t launches_seen() const { return launches_seen_; }
  [[nodiscard]] std::uint64_t deaths_seen() const { return deaths_seen_; }

 private:
  struct Life {
    /// Keeping a death or an exit that came first stops a late launch from reviving it.
    enum class Told : std::uint8_t { nothing, launch, revision };

    std::optional<Tick> died;
    Told told = Told::nothing;
    bool has_exited = false;
    Flight flight;  // What every frame reads is above this, and at its start.
    Tick heard;     // Of the newest datagram with a course or an exit.
    Tick silent;    // From here on nothing more can be said of it.
  };

  void add_course(const wire::Revision& news, Life::Told told, const Definitions& game, Tick heard,
                  Tick now);
  /// Changes the life, which it makes first if it is unknown.
  template <class Change>
  void add_ending(LifeId id, Tick tick, const Definitions& game, Change change);

  IdTable<LifeId, Life> lives_;
  std::vector<wire::Revision> new_own_;
  std::uint64_t launches_seen_ = 0;
  std::uint64_t deaths_seen_ = 0;
};

}  // namespace volley::client

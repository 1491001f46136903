// A client's bullets. Launches, revisions and deaths may come late, twice or in any order.
#pragma once

#include "client_stub/library/definitions.hpp"
#include "client_stub/library/id_table.hpp"
#include "protocol/wire/records.hpp"

namespace volley::client {

/// A bullet at one tick.
struct Bullet {
  LifeId id;
  BulletKindIndex kind = 0;
  Seat seat = 0;                   // `no_seat` for an enemy's.
  const Motion* motion = nullptr;  // Its present phase, with its radius and shape.
  Vec position;
  Angle angle;
  Fixed height;  // Of a lob.
  /// Ticks since its launch, and any that a trigger has skipped.
  std::int32_t age = 0;
};

class BulletTable {
 public:
  /// Takes a datagram's records. `now` is the newest tick known before it.
  void apply(const wire::Snapshot& snapshot, const Definitions& game, Tick now);

  /// Visits `(bullet, anchor)` for each that is alive at the tick, in the order of their ids. The
  /// position of an attached one is relative to its owner: its seat's player, or the enemy
  /// `anchor`.
  template <class Visit>
  void for_each_alive(Tick tick, const Definitions& game, Visit visit) const {
    for (const auto& [key, life] : lives_.entries()) {
      const LifeId id{static_cast<std::uint32_t>(key)};
      if (auto bullet = life.at(tick, id, game)) visit(*bullet, life.course.anchor);
    }
  }

  // Each life counts once.
  [[nodiscard]] std::uint64_t launches_seen() const { return launches_seen_; }
  [[nodiscard]] std::uint64_t deaths_seen() const { return deaths_seen_; }

 private:
  struct Life {
    /// What is known. Keeping a death that came first stops a late launch from reviving it.
    enum class Told : std::uint8_t { death, launch, revision };

    Course course;  // The latest that the server has sent.
    Tick gone;      // The first tick without it, unless a wall ends it sooner.
    Tick silent;    // From here on nothing more can be said of it.
    BulletKindIndex kind = 0;
    Seat seat = 0;
    Told told = Told::death;
    bool has_died = false;
    /// The leg that was last asked about, so that each is worked out once.
    mutable std::optional<Leg> leg;

    [[nodiscard]] std::optional<Bullet> at(Tick tick, LifeId id, const Definitions& game) const;
  };

  void add_course(const wire::Revision& news, Life::Told told, const Definitions& game, Tick now);
  void add_death(const wire::Death& death, const Definitions& game);

  IdTable<LifeId, Life> lives_;
  std::uint64_t launches_seen_ = 0;
  std::uint64_t deaths_seen_ = 0;
};

}  // namespace volley::client

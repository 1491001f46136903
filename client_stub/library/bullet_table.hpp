// A client's bullets. Launches and deaths may come late, twice or in either order.
#pragma once

#include <span>

#include "client_stub/library/definitions.hpp"
#include "protocol/wire/records.hpp"

namespace volley::client {

struct Bullet {
  Launch launch;
  Trajectory path;
  /// The first tick without it: the end of its path, or its early death.
  Tick gone;
  /// False while only its death is known. Keeping that stops a late launch from reviving it.
  bool launched = false;

  [[nodiscard]] bool alive_at(Tick tick) const {
    return launched && tick >= launch.tick && tick < gone;
  }
};

class BulletTable {
 public:
  /// Takes a datagram's launches and deaths. `now` is the newest tick known before it.
  void apply(const wire::Snapshot& snapshot, const Definitions& game, Tick now);

  /// Visits the bullets that are alive at the tick, in the order of their ids.
  template <class Visit>
  void for_each_alive(Tick tick, Visit visit) const {
    for (const Entry& entry : entries_) {
      if (entry.bullet.alive_at(tick)) visit(entry.bullet);
    }
  }

  // Each life counts once.
  [[nodiscard]] std::uint64_t launches_seen() const { return launches_seen_; }
  [[nodiscard]] std::uint64_t deaths_seen() const { return deaths_seen_; }

 private:
  struct Entry {
    std::int64_t key = 0;  // The id, without its wrap.
    Bullet bullet;
  };

  [[nodiscard]] std::int64_t key_of(LifeId id);
  [[nodiscard]] Bullet* find(std::int64_t key);
  void add_launch(const Launch& launch, const Definitions& game, Tick now);
  void add_death(const wire::Death& death, const Definitions& game);
  void merge_arrivals();

  std::vector<Entry> entries_;  // By key.
  std::vector<Entry> arrivals_;
  std::optional<std::int64_t> latest_key_;
  std::size_t sweep_at_ = 0;
  std::uint64_t launches_seen_ = 0;
  std::uint64_t deaths_seen_ = 0;
};

}  // namespace volley::client

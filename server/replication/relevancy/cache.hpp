// For each bullet, the clients who are seen to: they have its state, or are listed as lacking it.
// Each snapshot of a game with a view goes through all of it, so it is in the order of the rows.
#pragma once

#include "server/sim/world.hpp"

namespace volley::replication {

class RelevancyCache {
 public:
  /// The lowest seats, which are all that a small room has.
  using FewSeats = std::uint16_t;

  struct alignas(pool::cache_line_bytes) Block {
    /// A row's sets hold only for this life. A bullet that has changed rows is seen to for nobody.
    std::array<std::uint32_t, pool::block_rows> generations{};
    std::array<FewSeats, pool::block_rows> few{};
    std::array<sim::SeatSet, pool::block_rows> all{};

    [[nodiscard]] sim::SeatSet covered(sim::BulletRow row) const {
      const pool::Row at = row.row() % pool::block_rows;
      return generations[at] == row.handle().generation ? all[at] : sim::SeatSet{};
    }
    void note(pool::Row row, pool::Handle handle, const sim::SeatSet& seats);
  };

  /// Makes room for all that the world's present pools can hold.
  void reserve_for(const sim::World& world, bool has_view);

  [[nodiscard]] const Block& block_of(sim::PoolIndex pool, pool::Row row) const {
    const std::size_t at = row / pool::block_rows;
    return at < pools_[pool].size() ? pools_[pool][at] : blank;
  }

  /// For a bullet that is in the row where it was `last_seen`.
  void note(sim::BulletRef bullet, const sim::SeatSet& seats);
  void forget(Seat seat);

 private:
  static const Block blank;

  std::vector<std::vector<Block>> pools_;
};

}  // namespace volley::replication

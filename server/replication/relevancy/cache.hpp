// For each bullet, the clients whose view needs no further check: they have its latest state, or it
// is queued for them. Each snapshot of a game with a view reads all of it, so it is in row order.
#pragma once

#include "server/sim/world.hpp"

namespace volley::replication {

class RelevancyCache {
 public:
  /// The lowest seats, which are all that a small room has.
  using FewSeats = std::uint16_t;

  struct alignas(pool::cache_line_bytes) Block {
    /// The life that each row's sets are about. A bullet that has moved to another row starts
    /// again.
    std::array<std::uint32_t, pool::block_rows> generations{};
    std::array<FewSeats, pool::block_rows> few{};  // The low bits of `all`.
    std::array<sim::SeatSet, pool::block_rows> all{};

    /// Returns the clients that need no further check for the bullet in that row.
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

  /// The bullet's `last_seen` must be its present row.
  void note(sim::BulletRef bullet, const sim::SeatSet& seats);
  void forget(Seat seat);

 private:
  static const Block blank;

  std::vector<std::vector<Block>> pools_;
};

}  // namespace volley::replication

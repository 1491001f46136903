#include "server/replication/relevancy/cache.hpp"

namespace volley::replication {

const RelevancyCache::Block RelevancyCache::blank;

void RelevancyCache::Block::note(pool::Row row, pool::Handle handle, const sim::SeatSet& seats) {
  const pool::Row at = row % pool::block_rows;
  generations[at] = handle.generation;
  few[at] = static_cast<FewSeats>(sim::words_of(seats)[0]);
  all[at] = seats;
}

void RelevancyCache::reserve_for(const sim::World& world, bool has_view) {
  pools_.resize(world.pools.size());
  if (!has_view) return;
  for (sim::PoolIndex pool = 0; pool < pools_.size(); ++pool)
    pools_[pool].reserve(sim::bullet_capacity(world, pool) / pool::block_rows + 1);
}

void RelevancyCache::note(sim::BulletRef bullet, const sim::SeatSet& seats) {
  std::vector<Block>& blocks = pools_[bullet.pool];
  const std::size_t at = bullet.last_seen / pool::block_rows;
  if (at >= blocks.size()) blocks.resize(at + 1);
  blocks[at].note(bullet.last_seen, bullet.handle, seats);
}

void RelevancyCache::forget(Seat seat) {
  const sim::SeatSet others = ~sim::SeatSet().set(seat);
  for (std::vector<Block>& blocks : pools_) {
    for (Block& block : blocks) {
      for (pool::Row at = 0; at < pool::block_rows; ++at)
        block.note(at, {.generation = block.generations[at]}, block.all[at] & others);
    }
  }
}

}  // namespace volley::replication

#include "server/replication/lookout.hpp"

#include <boost/container/static_vector.hpp>

namespace volley::replication {
namespace {

constexpr pool::Row rows_ahead = 4 * pool::block_rows;

using Found = boost::container::static_vector<sim::BulletRef, 4 * pool::block_rows>;

// The step has only just been through a pool's first blocks, but has not read their handles.
void prefetch_start(const sim::World& world, const Ledger& ledger, sim::PoolIndex index) {
  if (index >= world.pools.size() || !world.pools[index]) return;
  sim::BulletPool& bullets = world.pools[index]->bullets;
  for (pool::Row first = 0; first < std::min(bullets.size(), rows_ahead); first += pool::block_rows)
    sim::prefetch_handles(bullets.block_of(first));
  const std::span<const SeatSet> seen_to = ledger.seen_to(index);
  pool::prefetch(seen_to.data(), std::min(seen_to.size_bytes(), rows_ahead * sizeof(SeatSet)));
}

void search_block(const sim::World& world, const Interest& interest, Ledger& ledger,
                  sim::PoolIndex index, pool::Row first, Found& found) {
  sim::BulletPool& bullets = world.pools[index]->bullets;
  if (first + rows_ahead < bullets.size()) {
    sim::prefetch_hot_columns(bullets.block_of(first + rows_ahead));
    sim::prefetch_handles(bullets.block_of(first + rows_ahead));
  }
  sim::BulletPool::Block& block = bullets.block_of(first);
  const std::span<const SeatSet> seen_to = ledger.seen_to(index);
  const pool::Row count = std::min(pool::block_rows, bullets.size() - first);
  sim::for_each_bit(interest.sift(block, count, seen_to), first, [&](pool::Row at) {
    const sim::BulletRow row(block, at);
    const SeatSet& seen = seen_to[std::min<std::size_t>(row.handle().slot, seen_to.size() - 1)];
    if ((interest.in_bullet(row, world.tick) & ~seen).none()) return;
    found.push_back({index, row.handle(), at});
    ledger.prefetch(Thing::of(found.back()));
    sim::prefetch_life(row);
  });
}

}  // namespace

void find_bullets_in_view(const sim::World& world, const Interest& interest, Ledger& ledger,
                          const std::function<void(std::span<const sim::BulletRef>)>& take) {
  Found found;
  for (sim::PoolIndex index = 0; index < world.pools.size(); ++index) {
    if (!world.pools[index]) continue;
    prefetch_start(world, ledger, index + 1);
    for (pool::Row first = 0; first < world.pools[index]->bullets.size();
         first += pool::block_rows) {
      search_block(world, interest, ledger, index, first, found);
      if (found.size() + pool::block_rows <= Found::static_capacity) continue;
      take({found.data(), found.size()});
      found.clear();
    }
  }
  take({found.data(), found.size()});
}

}  // namespace volley::replication

#include "server/replication/relevancy/scan.hpp"

#include <boost/container/static_vector.hpp>

namespace volley::replication {
namespace {

constexpr pool::Row rows_ahead = 4 * pool::block_rows;

using Found = boost::container::static_vector<VisibleBullet, 4 * pool::block_rows>;

struct Search {
  const sim::World& world;
  const Interest& interest;
  const RelevancyCache& cache;
  ReplicationState& state;

  // The step has only just been through the hot columns of a pool's first blocks.
  void prefetch_start(sim::PoolIndex index) const {
    if (index >= world.pools.size() || !world.pools[index]) return;
    sim::BulletPool& bullets = world.pools[index]->bullets;
    for (pool::Row first = 0; first < std::min(bullets.size(), rows_ahead);
         first += pool::block_rows)
      interest.prefetch(bullets.block_of(first), cache.block_of(index, first));
  }

  void in_block(sim::PoolIndex index, pool::Row first, Found& found) const {
    sim::BulletPool& bullets = world.pools[index]->bullets;
    if (const pool::Row ahead = first + rows_ahead; ahead < bullets.size()) {
      sim::prefetch_hot_columns(bullets.block_of(ahead));
      interest.prefetch(bullets.block_of(ahead), cache.block_of(index, ahead));
    }
    sim::BulletPool::Block& block = bullets.block_of(first);
    const RelevancyCache::Block& checked = cache.block_of(index, first);
    const pool::Row count = std::min(pool::block_rows, bullets.size() - first);
    sim::for_each_bit(interest.cull(block, count, checked), first, [&](pool::Row at) {
      const sim::BulletRow row(block, at);
      const SeatSet interested = interest.in_bullet(row, world.tick);
      if (interested.none() || (interested & ~checked.covered(row)).none()) return;
      found.push_back({{index, row.handle(), at}, interested});
      state.prefetch(Thing::of(found.back().bullet));
      sim::prefetch_life(row);
    });
  }
};

}  // namespace

void find_bullets_in_view(const sim::World& world, const Interest& interest,
                          const RelevancyCache& cache, ReplicationState& state,
                          const std::function<void(std::span<const VisibleBullet>)>& take) {
  const Search search{world, interest, cache, state};
  Found found;
  for (sim::PoolIndex index = 0; index < world.pools.size(); ++index) {
    if (!world.pools[index]) continue;
    search.prefetch_start(index + 1);
    for (pool::Row first = 0; first < world.pools[index]->bullets.size();
         first += pool::block_rows) {
      search.in_block(index, first, found);
      if (found.size() + pool::block_rows <= Found::static_capacity) continue;
      take({found.data(), found.size()});
      found.clear();
    }
  }
  take({found.data(), found.size()});
}

}  // namespace volley::replication

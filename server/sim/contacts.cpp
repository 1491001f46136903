#include "server/sim/contacts.hpp"

#include <bit>
#include <tuple>

namespace volley::sim {
namespace {

void look_closely(World& world, PoolIndex index, pool::Row row) {
  const SessionPool& pool = *world.pools[index];
  const Vec end = position_of(pool.bullets, row);
  const Vec step = velocity_of(pool.bullets, row);

  world.grid.for_each_near(end, step, [&](Seat seat) {
    if (seat == pool.owner()) return;
    const Body& target = world.player(seat)->body;
    const Launch& launch = pool.bullets.at<column::Life>(row).launch;
    const Fixed reach = world.game.player.build.radius + world.game.bullets[launch.kind].radius;
    const Vec motion = step - target.step;
    if (const auto moment = first_touch(end - target.position - motion, motion, reach)) {
      world.contacts.push_back({.moment = *moment,
                                .id = launch.id,
                                .target = seat,
                                .bullet = {index, pool.bullets.handle_at(row)}});
    }
  });
  if (pool.bullets.at<column::End>(row) == world.tick) {
    world.expiring.push_back({index, pool.bullets.handle_at(row)});
  }
}

// One bit for each row whose cell holds anyone but the bullet's owner.
std::uint32_t rows_near_targets(const Grid& grid, const BlockCells& cells, pool::Row count,
                                Grid::Mark own) {
  std::uint32_t near = 0;
  for (pool::Row row = 0; row < count; ++row) {
    const Grid::Mark mark = grid.mark(cells[row]);
    // Without branches, which would be mispredicted at every shooter's newest bullets.
    near |=
        (static_cast<std::uint32_t>(mark != Grid::empty) & static_cast<std::uint32_t>(mark != own))
        << row;
  }
  return near;
}

void move_pool(World& world, PoolIndex index, FlightTick flight) {
  SessionPool& pool = *world.pools[index];
  const Grid::Mark own = pool.abandoned ? Grid::empty : Grid::mark_of(pool.seat);
  for (pool::Row first = 0; first < pool.bullets.size(); first += pool::block_rows) {
    BlockCells cells;
    world.fly_block(pool.bullets.block_of(first), flight, cells);
    const pool::Row count = std::min(pool::block_rows, pool.bullets.size() - first);
    for (auto near = rows_near_targets(world.grid, cells, count, own); near != 0;
         near &= near - 1) {
      look_closely(world, index, first + std::countr_zero(near));
    }
  }
}

// A paced tick starts with cold caches, and asking for the columns ahead overlaps the misses.
// Inlined by force, since g++ drops a call to a function that only prefetches.
template <class... Columns>
[[gnu::always_inline]] inline void prefetch(BulletPool& bullets) {
  for (pool::Row first = 0; first < bullets.size(); first += pool::block_rows) {
    BulletPool::Block& block = bullets.block_of(first);
    (__builtin_prefetch(&block.column<Columns>().front()), ...);
    (__builtin_prefetch(&block.column<Columns>().back()), ...);
  }
}

}  // namespace

void move_bullets_and_list_contacts(World& world) {
  world.contacts.clear();
  world.expiring.clear();
  for (const auto& pool : world.pools) {
    if (!pool) continue;
    prefetch<column::X, column::Y, column::VelocityX, column::VelocityY, column::End>(
        pool->bullets);
  }
  const FlightTick flight{world.tick, world.grid.layout(), world.grid.covered_step()};
  for (PoolIndex index = 0; index < world.pools.size(); ++index) {
    if (world.pools[index]) move_pool(world, index, flight);
  }
  // A total order that does not depend on where anything is stored.
  std::ranges::sort(world.contacts, [](const Contact& a, const Contact& b) {
    return std::tie(a.moment, a.id, a.target) < std::tie(b.moment, b.id, b.target);
  });
}

}  // namespace volley::sim

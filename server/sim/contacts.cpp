#include "server/sim/contacts.hpp"

#include <bit>
#include <utility>

#include "server/sim/close_look.hpp"

namespace volley::sim {
namespace {

// Blocks lie apart, so the processor cannot guess the next. And a paced tick starts with cold
// caches.
constexpr pool::Row rows_ahead = 4 * pool::block_rows;

// Inlined by force, since g++ drops a call to a function that only prefetches.
template <class... Columns>
[[gnu::always_inline]] inline void prefetch_columns(BulletPool::Block& block) {
  (__builtin_prefetch(&block.column<Columns>().front()), ...);
  (__builtin_prefetch(&block.column<Columns>().back()), ...);
}

[[gnu::always_inline]] inline void prefetch_block(BulletPool& bullets, pool::Row first) {
  if (first >= bullets.size()) return;
  prefetch_columns<column::X, column::Y, column::VelocityX, column::VelocityY, column::Due>(
      bullets.block_of(first));
  __builtin_prefetch(bullets.block_of(first).column<column::PhaseId>().data());
}

// By mark: 1 if a cell with it holds someone that the pool's bullets can touch, or else 0.
using Matters = std::array<std::uint8_t, Grid::mixed + 1>;

// One bit for each of the first `count` rows. Branches would be mispredicted at every shooter's
// newest bullets.
std::uint32_t rows_near_targets(const Grid& grid, const BlockCells& cells, pool::Row count,
                                const Matters& matters) {
  std::uint32_t near = 0;
#pragma GCC unroll 32
  for (pool::Row row = pool::block_rows; row-- > 0;)
    near = 2 * near + matters[grid.mark(cells[row])];
  return near & UINT32_MAX >> (pool::block_rows - count);
}

// Phase by phase, by a counting sort. In the pools' own order, most branches would be mispredicted.
void look_at_each_group(World& world) {
  std::vector<std::uint32_t>& ends = world.group_ends;
  std::vector<Look>& grouped = world.grouped_looks;
  std::ranges::fill(ends, 0);
  for (const Look& look : world.looks) ++ends[look.phase_id];
  // Each is now where its group starts, and moves on to its end as the group fills.
  std::uint32_t start = 0;
  for (std::uint32_t& end : ends) end = std::exchange(start, start + end);
  grouped.resize(world.looks.size());
  for (const Look& look : world.looks) grouped[ends[look.phase_id]++] = look;

  std::uint32_t begin = 0;
  for (const std::uint32_t end : ends) {
    if (end > begin) look_closely(world, std::span(grouped).subspan(begin, end - begin));
    begin = end;
  }
  world.looks.clear();
}

void move_pool(World& world, PoolIndex index, FlightTick flight) {
  OwnerPool& pool = *world.pools[index];
  Matters matters;
  matters.fill(1);
  matters[no_side] = matters[pool.allegiance.side] = 0;
  for (pool::Row first = 0; first < pool.bullets.size(); first += pool::block_rows) {
    prefetch_block(pool.bullets, first + rows_ahead);
    BlockCells cells;
    BulletPool::Block& block = pool.bullets.block_of(first);
    world.fly_block(block, flight, cells);
    const pool::Row count = std::min(pool::block_rows, pool.bullets.size() - first);
    for (auto near = rows_near_targets(world.targets.fine_grid(), cells, count, matters); near != 0;
         near &= near - 1) {
      const BulletRow row(block, first + std::countr_zero(near));
      world.looks.push_back({row, index, row.at<column::PhaseId>(), pool.allegiance});
      prefetch_life(row, world.has_minds);
      world.targets.fine_grid().prefetch(position_of(row));
    }
    if (world.looks.size() > World::looks_per_batch - pool::block_rows) look_at_each_group(world);
  }
}

}  // namespace

void move_bullets_and_list_contacts(World& world) {
  world.contacts.clear();
  world.appointments.clear();
  for (const auto& pool : world.pools) {
    for (pool::Row first = 0; pool && first < rows_ahead; first += pool::block_rows) {
      prefetch_block(pool->bullets, first);
    }
  }
  const FlightTick flight{world.tick, world.targets.fine_grid().layout(),
                          world.targets.covered_step()};
  for (PoolIndex index = 0; index < world.pools.size(); ++index) {
    if (world.pools[index]) move_pool(world, index, flight);
  }
  look_at_each_group(world);
  std::ranges::sort(world.contacts, is_earlier);
}

}  // namespace volley::sim

#include "server/sim/collision/broad_phase.hpp"

#include <utility>

#include <boost/container/static_vector.hpp>

#include "server/sim/collision/narrow_phase.hpp"

namespace volley::sim {
namespace {

// The narrow phase runs in batches, while the rows that the pass has just moved are in the cache.
// A batch lies on the stack, which stays warm from one room to the next.
using Candidates = boost::container::static_vector<Candidate, 256>;

// Blocks lie apart, so the processor cannot guess the next. And a paced tick starts with cold
// caches.
constexpr pool::Row rows_ahead = 4 * pool::block_rows;

void prefetch_block(BulletPool& bullets, pool::Row first) {
  if (first < bullets.size()) prefetch_hot_columns(bullets.block_of(first));
}

OwnerPool* pool_at(const World& world, std::ptrdiff_t index) {
  return index >= 0 && index < std::ssize(world.pools) ? world.pools[index].get() : nullptr;
}

constexpr std::ptrdiff_t pools_ahead = 2;

// A pool points to its tables, and they to its blocks. So each of the three is prefetched some
// pools before the next is, and the wait is spent on moving the pools in between.
void prefetch_pools_after(const World& world, std::ptrdiff_t index) {
  if (const OwnerPool* pool = pool_at(world, index + 3 * pools_ahead)) pool::prefetch(*pool);
  if (const OwnerPool* pool = pool_at(world, index + 2 * pools_ahead))
    pool->bullets.prefetch_tables();
  if (OwnerPool* pool = pool_at(world, index + pools_ahead)) {
    for (pool::Row first = 0; first < rows_ahead; first += pool::block_rows)
      prefetch_block(pool->bullets, first);
  }
}

// By a cell's mark: 1 if the cell holds a target that the pool's bullets can touch, or else 0.
using IsHittable = std::array<std::uint8_t, Grid::mixed + 1>;

// Returns a bit for each of the first `count` rows. It has no branches, which would be
// mispredicted at every shooter's newest bullets.
std::uint32_t rows_near_targets(const Grid& grid, const BlockCells& cells, pool::Row count,
                                const IsHittable& is_hittable) {
  std::uint32_t near = 0;
#pragma GCC unroll 32
  for (pool::Row row = pool::block_rows; row-- > 0;)
    near = 2 * near + is_hittable[grid.mark(cells[row])];
  return near & UINT32_MAX >> (pool::block_rows - count);
}

// Groups the candidates by phase with a counting sort, since in the pools' own order most branches
// would be mispredicted.
void run_narrow_phase_by_group(World& world, const Candidates& candidates) {
  std::vector<std::uint32_t>& ends = world.scratch.group_ends;
  if (ends.size() == 1 && !candidates.empty()) {
    run_narrow_phase(world, {candidates.data(), candidates.size()});
    return;
  }
  std::ranges::fill(ends, 0);
  for (const Candidate& candidate : candidates) ++ends[candidate.phase_id];
  // Each count becomes its group's start, and moves on to the end as the group fills.
  std::uint32_t start = 0;
  for (std::uint32_t& end : ends) end = std::exchange(start, start + end);
  Candidates grouped(candidates.size());
  for (const Candidate& candidate : candidates) grouped[ends[candidate.phase_id]++] = candidate;

  std::uint32_t begin = 0;
  for (const std::uint32_t end : ends) {
    if (end > begin) run_narrow_phase(world, {&grouped[begin], end - begin});
    begin = end;
  }
}

void move_pool(World& world, PoolIndex index, MoveTick move_tick, IsHittable& is_hittable,
               Candidates& candidates) {
  OwnerPool& pool = *world.pools[index];
  const Grid& grid = world.targets.fine_grid();
  is_hittable[no_side] = is_hittable[pool.allegiance.side] = 0;
  for (pool::Row first = 0; first < pool.bullets.size(); first += pool::block_rows) {
    prefetch_block(pool.bullets, first + rows_ahead);
    BlockCells cells;
    BulletPool::Block& block = pool.bullets.block_of(first);
    world.move_block(block, move_tick, cells);
    const pool::Row count = std::min(pool::block_rows, pool.bullets.size() - first);
    for_each_bit(rows_near_targets(grid, cells, count, is_hittable), first, [&](pool::Row near) {
      const BulletRow row(block, near);
      candidates.push_back({row, index, row.at<column::PhaseId>(), pool.allegiance});
      prefetch_life(row);
    });
    if (candidates.size() + pool::block_rows > Candidates::static_capacity) {
      run_narrow_phase_by_group(world, candidates);
      candidates.clear();
    }
  }
  is_hittable[pool.allegiance.side] = 1;
}

// Where a crowd outnumbers the bullets, most of it is near none of them.
void enter_targets(World& world) {
  Targets& targets = world.targets;
  if (targets.all().size() - targets.players().size() <
      4 * std::size_t{world.bullet_group.active}) {
    targets.enter_all();
    return;
  }
  for (const auto& pool : world.pools) {
    for (pool::Row at = 0; pool && at < pool->bullets.size(); ++at) {
      const BulletRow row = pool->bullets.cursor(at);
      const BulletLife& life = row.at<column::Life>();
      const Motion& motion = world.game.bullets[life.launch.kind].ballistics.phases[life.phase()];
      // The velocity of any other is not its next step.
      const bool is_even = is_free(motion.movement) || motion.movement == Movement::lob;
      const Fixed top_speed =
          is_even ? Fixed{}
                  : std::max({motion.speed, motion.final_speed, life.state->leg.course.speed}) +
                        motion.extent * 2;
      targets.expect_bullet(position_of(row), is_even ? velocity_of(row) : Vec{},
                            top_speed + Fixed{32}, motion.radius);
    }
  }
  targets.enter_expected();
}

// So that no result depends on the grid's cells, or on where a batch of candidates has ended.
void sort_findings(World& world) {
  std::ranges::sort(world.scratch.contacts, is_earlier);
  world.scratch.unordered_attached = world.scratch.attached.size();
  const auto place_of = [](const DeferredAction& one) {
    return std::uint64_t{one.phase_id} << 48 | std::uint64_t{one.bullet.pool} << 32 |
           one.bullet.last_seen;
  };
  if (!std::ranges::is_sorted(world.scratch.deferred_actions, {}, place_of))
    std::ranges::sort(world.scratch.deferred_actions, {}, place_of);
}

}  // namespace

void move_bullets_and_list_contacts(World& world) {
  const Iterations::Scope scope(world.iterations);
  enter_targets(world);
  world.scratch.contacts.clear();
  world.scratch.deferred_actions.clear();
  const MoveTick move_tick{world.tick, world.targets.fine_grid().layout(),
                           world.targets.covered_step()};
  IsHittable is_hittable;
  is_hittable.fill(1);
  Candidates candidates;
  for (std::ptrdiff_t index = -3 * pools_ahead; index < std::ssize(world.pools); ++index) {
    prefetch_pools_after(world, index);
    if (pool_at(world, index) != nullptr)
      move_pool(world, static_cast<PoolIndex>(index), move_tick, is_hittable, candidates);
  }
  run_narrow_phase_by_group(world, candidates);
  sort_findings(world);
  if (world.observer != nullptr) world.observer->note_bullets_moved();
}

}  // namespace volley::sim

#include "server/sim/bullets/move_block.hpp"

namespace volley::sim {
namespace {

// Inactive rows are moved too, for a loop of fixed length, and may drift without bound.
[[gnu::always_inline]] inline Fixed wrapping_sum(Fixed a, std::int32_t b) {
  return {static_cast<std::int32_t>(static_cast<std::uint32_t>(a.raw) + b)};
}

[[gnu::always_inline]] inline void move_rows(BulletPool::Block& __restrict block,
                                             MoveTick move_tick, BlockCells& __restrict cells) {
  auto& xs = block.column<column::X>();
  auto& ys = block.column<column::Y>();
  const auto& x_velocities = block.column<column::VelocityX>();
  const auto& y_velocities = block.column<column::VelocityY>();
  const auto& dues = block.column<column::Due>();
  const CellLayout layout = move_tick.layout;

  for (pool::Row row = 0; row < pool::block_rows; ++row) {
    const std::int32_t x_velocity = x_velocities[row].raw;
    const std::int32_t y_velocity = y_velocities[row].raw;
    const Fixed x = wrapping_sum(xs[row], x_velocity);
    const Fixed y = wrapping_sum(ys[row], y_velocity);
    xs[row].raw = x.raw;
    ys[row].raw = y.raw;

    const std::int32_t cell = layout.row_of(wrapping_sum(y, -y_velocity / 2)) * layout.columns +
                              layout.column_of(wrapping_sum(x, -x_velocity / 2));
    const bool too_fast =
        std::max(std::abs(x_velocity), std::abs(y_velocity)) > move_tick.covered_step.raw;
    const bool is_due = dues[row].value == move_tick.tick.value;
    cells[row] = too_fast || is_due ? layout.count() : cell;
  }
}

void move_baseline(BulletPool::Block& block, MoveTick move_tick, BlockCells& cells) {
  move_rows(block, move_tick, cells);
}

#ifdef __x86_64__
[[gnu::target("avx2")]] void move_avx2(BulletPool::Block& block, MoveTick move_tick,
                                       BlockCells& cells) {
  move_rows(block, move_tick, cells);
}
#endif

}  // namespace

MoveBlock baseline_move() { return move_baseline; }

MoveBlock fastest_move() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return move_avx2;
#endif
  return move_baseline;
}

}  // namespace volley::sim

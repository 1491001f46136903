// The hot loop: moves a block of bullets, with the widest instructions that the processor has.
#pragma once

#include "server/sim/bullets/bullet_pool.hpp"
#include "server/sim/collision/grid.hpp"

namespace volley::sim {

using BlockCells = std::array<std::int32_t, pool::block_rows>;

struct MoveTick {
  Tick tick;
  CellLayout layout;
  Fixed covered_step;
};

/// Moves every row by one tick, and writes the grid cell of each step's middle. For a bullet that
/// is due, or too fast for one cell, it writes the cell past the last, which forces the narrow
/// phase.
using MoveBlock = void (*)(BulletPool::Block& block, MoveTick move_tick, BlockCells& cells);

/// The same loop compiled for different processors. Their results are identical.
[[nodiscard]] MoveBlock baseline_move();
[[nodiscard]] MoveBlock fastest_move();

}  // namespace volley::sim

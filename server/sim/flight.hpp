// The hot loop: moves a block of bullets, with the widest instructions that the processor has.
#pragma once

#include "server/sim/bullet_pool.hpp"
#include "server/sim/grid.hpp"

namespace volley::sim {

using BlockCells = std::array<std::int32_t, pool::block_rows>;

struct FlightTick {
  Tick tick;
  CellLayout layout;
  Fixed covered_step;
};

/// Moves every row by one tick and gives the cell to look in for each. That is the cell past the
/// last for a bullet that is due, or too fast for one cell.
using FlyBlock = void (*)(BulletPool::Block& block, FlightTick flight, BlockCells& cells);

/// The same loop compiled for different processors. Their results are identical.
[[nodiscard]] FlyBlock baseline_flight();
[[nodiscard]] FlyBlock fastest_flight();

}  // namespace volley::sim

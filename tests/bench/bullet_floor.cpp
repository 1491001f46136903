// The least that a bullet can cost in a tick on this processor: an integer move, expiry, bounds and
// one look-up in a grid, in columns for each player. It has no narrow phase, launch or death.
#include <array>
#include <cstdint>
#include <random>
#include <vector>

#include <benchmark/benchmark.h>

namespace volley {
namespace {

constexpr int bullets_a_player = 80;
constexpr int arena_bits = 20;
constexpr int cell_bits = 14;
constexpr int side_bits = arena_bits - cell_bits;
constexpr std::int32_t arena_mask = (1 << arena_bits) - 1;
constexpr int lifetime = 120;

using Column = std::array<std::int32_t, bullets_a_player>;
using Cells = std::array<std::int32_t, 1 << 2 * side_bits>;

struct alignas(64) Columns {
  Column x, y, step_x, step_y, end;
};

// Gives how many would need the narrow phase.
[[gnu::noinline]] int move_all(Columns& __restrict bullets, const Cells& __restrict occupied,
                               std::int32_t tick) {
  int flagged = 0;
  for (int at = 0; at < bullets_a_player; ++at) {
    const std::int32_t x = bullets.x[at] + bullets.step_x[at];
    const std::int32_t y = bullets.y[at] + bullets.step_y[at];
    bullets.x[at] = x & arena_mask;
    bullets.y[at] = y & arena_mask;
    const std::int32_t cell = bullets.y[at] >> cell_bits << side_bits | bullets.x[at] >> cell_bits;
    flagged += static_cast<int>(((x | y) & ~arena_mask) != 0) |
               static_cast<int>(bullets.end[at] == tick) | occupied[cell];
  }
  return flagged;
}

// The argument is the number of players.
void bullet_floor(benchmark::State& state) {
  std::mt19937 random(1);
  const auto below = [&](std::uint32_t limit) {
    return static_cast<std::int32_t>(random() % limit);
  };
  std::vector<Columns> pools(state.range(0));
  for (Columns& bullets : pools) {
    for (int at = 0; at < bullets_a_player; ++at) {
      bullets.x[at] = below(arena_mask);
      bullets.y[at] = below(arena_mask);
      bullets.step_x[at] = below(5120) - 2560;
      bullets.step_y[at] = below(5120) - 2560;
      bullets.end[at] = below(lifetime);
    }
  }
  Cells occupied{};
  for (int count = 0; count < 256; ++count) occupied[below(occupied.size())] = 1;

  for (std::int32_t tick = 0; state.KeepRunning(); tick = (tick + 1) % lifetime) {
    for (Columns& bullets : pools) benchmark::DoNotOptimize(move_all(bullets, occupied, tick));
  }
  state.counters["per_bullet_tick"] = {
      static_cast<double>(pools.size() * bullets_a_player),
      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

// About as many bullets as one room of arena64 has, and 27.
BENCHMARK(bullet_floor)->Arg(64)->Arg(1250);

}  // namespace
}  // namespace volley

// The simulation alone, in a tight loop: what one bullet costs for one tick, all included.
#include <benchmark/benchmark.h>

#include "client_stub/library/bot.hpp"
#include "server/content/game_folder.hpp"
#include "server/sim/step.hpp"

namespace volley {
namespace {

void step_arena64(benchmark::State& state, sim::FlyBlock fly_block) {
  const sim::Game game = content::load_game("arena64", VOLLEY_SOURCE_DIR "/tests/bench/workloads");
  sim::World world(game, 1);
  world.fly_block = fly_block;
  link::Time now;
  sim::TickInput input;
  std::vector<client::Bot> bots;
  for (Seat seat = 0; seat < game.max_players; ++seat) {
    input.joins.push_back({.seat = seat, .session = seat});
    bots.emplace_back(seat, now);
  }

  const auto tick = [&] {
    now += link::Duration(std::chrono::seconds(1)) / game.tick_rate;
    for (Seat seat = 0; seat < game.max_players; ++seat) {
      input.intents.push_back({seat, bots[seat].intent(now)});
    }
    sim::step(world, input);
    input.clear();
  };
  for (int warm_up = 0; warm_up < 5 * game.tick_rate; ++warm_up) tick();

  double bullet_ticks = 0;
  for ([[maybe_unused]] auto iteration : state) {
    tick();
    bullet_ticks += world.bullet_group.active;
  }
  state.counters["per_bullet_tick"] = {bullet_ticks,
                                       benchmark::Counter::kIsRate | benchmark::Counter::kInvert};
}

BENCHMARK_CAPTURE(step_arena64, baseline, sim::baseline_flight());
BENCHMARK_CAPTURE(step_arena64, fastest, sim::fastest_flight());

}  // namespace
}  // namespace volley

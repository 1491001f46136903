// What a frame costs an engine: the input, the update with its sockets and ciphers, and reading
// the bullets. The server runs between frames, untimed, and leaves the caches as an engine would.
#include <benchmark/benchmark.h>
#include <spdlog/spdlog.h>

#include "tests/embedding/rig.hpp"
#include "tests/support/temporary_folder.hpp"

namespace volley::test {
namespace {

content::Game hail(const std::string& first_movement, const std::string& second_movement) {
  const std::string text = read_file(VOLLEY_SOURCE_DIR "/tests/bench/workloads/hail/game.toml");
  return game_from(replaced(replaced(text, "radius = 5", "radius = 5" + first_movement),
                            "radius = 4,", "radius = 4" + second_movement + ","));
}

void frame(benchmark::State& state, const std::string& first_movement,
           const std::string& second_movement) {
  Rig rig(hail(first_movement, second_movement));
  rig.connect();
  rig.run(8 * rig.match.game.tick_rate);
  volley_client* client = rig.client.get();
  const volley_input input{.buttons = VOLLEY_FIRE};
  std::vector<volley_bullet> bullets(8192);
  std::vector<double> microseconds;
  double all_bullets = 0;

  while (state.KeepRunning()) {
    rig.run_server();
    std::size_t count = 0;
    const auto start = std::chrono::steady_clock::now();
    const bool is_ok = volley_set_input(client, &input, sizeof input) == VOLLEY_OK &&
                       volley_update(client, rig.now()) == VOLLEY_OK &&
                       volley_get_bullets(client, bullets.data(), sizeof(volley_bullet),
                                          bullets.size(), &count) == VOLLEY_OK;
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    if (!is_ok) throw std::runtime_error(volley_error(client));
    state.SetIterationTime(taken.count());
    microseconds.push_back(taken.count() * 1e6);
    all_bullets += static_cast<double>(count);
  }
  std::ranges::sort(microseconds);
  state.counters["bullets"] = {all_bullets, benchmark::Counter::kAvgIterations};
  state.counters["median_us"] = microseconds[microseconds.size() / 2];
  state.counters["p99_us"] = microseconds[microseconds.size() * 99 / 100];
}

void in_frames(benchmark::internal::Benchmark* run) {
  run->UseManualTime()->Unit(benchmark::kMicrosecond)->Iterations(6000);
}

BENCHMARK_CAPTURE(frame, straight, "", "")->Apply(in_frames);
BENCHMARK_CAPTURE(frame, with_1500_waves, "", ", wave = { amplitude = 12, period = 1 }")
    ->Apply(in_frames);

BENCHMARK_CAPTURE(frame, all_curving, ", curve = { turn_rate = 40 }",
                  ", curve = { turn_rate = -120 }")
    ->Apply(in_frames);

}  // namespace
}  // namespace volley::test

int main(int argc, char** argv) {
  spdlog::set_level(spdlog::level::off);
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}

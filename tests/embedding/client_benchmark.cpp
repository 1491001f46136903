// What a frame costs an engine: the input, the update with its sockets and ciphers, and reading
// the bullets. The server runs between frames, untimed, and leaves the caches as an engine would.
#include <benchmark/benchmark.h>
#include <spdlog/spdlog.h>

#include "tests/embedding/rig.hpp"

namespace volley::test {
namespace {

// A boss fires 1,020 bullets a second, and each lives for 5. The player's are few.
content::Game storm(const std::string& first_movement, const std::string& second_movement) {
  return game_from(R"(
    arena = { width = 2048, height = 2048 }
    room = { max_players = 1 }
    player = { radius = 16, speed = 200, weapon = "gun" }
    waves = [{ enemies = { boss = 1 } }]
    enemies.boss = { move = "stand", radius = 48, health = 1000, weapons = ["rings", "spiral"] }

    [weapons]
    gun = { bullet = "orb", shots_per_second = 10 }
    rings = { bullet = "orb", shots_per_second = 12, pellets = 60, spread = 360, range = 4096 }
    spiral = { bullet = "other", shots_per_second = 20, pellets = 15, spread = 360, range = 4096 }

    [bullets]
    orb = { speed = 70, lifetime = 5, radius = 5, damage = 0, solid = false, bounce = { times = 9 })" +
                   first_movement + R"( }
    other = { speed = 90, lifetime = 5, radius = 4, damage = 0, solid = false, bounce = { times = 9 })" +
                   second_movement + " }");
}

void frame(benchmark::State& state, const std::string& first_movement,
           const std::string& second_movement) {
  Rig rig(storm(first_movement, second_movement));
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

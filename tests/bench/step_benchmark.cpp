// The simulation alone, in a tight loop.
#include <cmath>
#include <list>

#include <benchmark/benchmark.h>

#include "client_stub/library/bot.hpp"
#include "server/content/game_folder.hpp"
#include "server/sim/bullets/lifecycle.hpp"
#include "server/sim/entities/lifecycle.hpp"
#include "server/sim/entities/places.hpp"
#include "server/sim/step.hpp"

namespace volley {
namespace {

content::Game workload(const std::string& name) {
  return content::load_game(name, VOLLEY_SOURCE_DIR "/tests/bench/workloads");
}

// A full room of default bots.
struct BotRoom {
  BotRoom(const content::Game& game, std::uint64_t seed) : world(game, seed) {
    for (int seat = 0; seat < game.max_players; ++seat) {
      input.joins.push_back({.seat = static_cast<Seat>(seat)});
      bots.emplace_back(seat, now);
    }
  }

  void tick() {
    now += link::Duration(std::chrono::seconds(1)) / world.game.tick_rate;
    for (client::Bot& bot : bots)
      input.intents.push_back({static_cast<Seat>(&bot - bots.data()), bot.intent(now)});
    sim::step(world, input, *rules);
    input.clear();
  }

  sim::World world;
  sim::Rules no_rules;
  sim::Rules* rules = &no_rules;
  link::Time now;
  sim::TickInput input;
  std::vector<client::Bot> bots;
};

void play(benchmark::State& state, std::list<BotRoom>& rooms) {
  for (BotRoom& room : rooms) {
    for (int warm_up = 0; warm_up < 6 * room.world.game.tick_rate; ++warm_up) room.tick();
  }
  double bullet_ticks = 0;
  for ([[maybe_unused]] auto iteration : state) {
    for (BotRoom& room : rooms) {
      room.tick();
      bullet_ticks += room.world.bullet_group.active;
    }
  }
  state.counters["bullets"] = {bullet_ticks, benchmark::Counter::kAvgIterations};
  state.counters["per_bullet_tick"] = {bullet_ticks,
                                       benchmark::Counter::kIsRate | benchmark::Counter::kInvert};
}

// The argument is the number of rooms.
void step_arena64(benchmark::State& state, sim::MoveBlock move_block) {
  const content::Game game = workload("arena64");
  std::list<BotRoom> rooms;
  while (std::ssize(rooms) < state.range(0))
    rooms.emplace_back(game, rooms.size() + 1).world.move_block = move_block;
  play(state, rooms);
}

// Fixed counts, since each trial run would have to warm its rooms up.
BENCHMARK_CAPTURE(step_arena64, baseline, sim::baseline_move())->Arg(1)->Iterations(6000);
BENCHMARK_CAPTURE(step_arena64, fastest, sim::fastest_move())->Arg(1)->Iterations(6000);
BENCHMARK_CAPTURE(step_arena64, fastest, sim::fastest_move())->Arg(27)->Iterations(300);

// Keeps the room at its numbers of enemies and bullets, whatever dies. Its own work is measured
// too.
//
// Each kind of bullet is launched as often as any other. The players' start anywhere in the arena,
// so that a larger room is as crowded as a small one. The enemies' start at a random enemy.
class Restocker : public sim::Rules {
 public:
  explicit Restocker(int scale) : enemies_(250 * scale), bullets_(5000 * scale) {}

  void on_tick(sim::World& world) override {
    for (const auto& enemies : world.non_players()) {
      while (enemies->size() < enemies_ / world.non_players().size()) {
        sim::spawn_entity(world, enemies->kind_index(),
                          sim::choose_point(world, {}, enemies->kind().radius));
      }
    }
    // A few at a time, or they would all end in the same tick for ever after.
    for (std::uint32_t most = bullets_ / 20; most > 0 && world.bullet_group.active < bullets_;
         --most)
      launch(world);
  }

 private:
  void launch(sim::World& world) {
    sim::Shot shot{.kind = static_cast<BulletKindIndex>(launches_++ % world.game.bullets.size()),
                   .angle = Angle::wrapped(world.random.between(0, Angle::full_turn))};
    // Eight players with hundreds of swords each would be no game, and no steady load.
    const bool needs_an_owner =
        is_attached(world.game.bullets[shot.kind].ballistics.phases[0].movement);
    if (needs_an_owner || world.random.between(0, 1) == 0) {
      const auto kind = static_cast<std::uint16_t>(
          world.random.between(0, static_cast<int>(world.non_players().size()) - 1));
      sim::EntityPool& enemies = *world.entities[kind];
      const pool::Row row = world.random.between(0, static_cast<int>(enemies.size()) - 1);
      shot.origin = enemies[row].position();
      shot.source.owner = enemies[row].ref();
      sim::launch_bullet(world, sim::World::enemy_pool, pool::Cap::hard, shot);
    } else {
      const sim::Player& player =
          *world.player(static_cast<Seat>(world.random.between(0, world.game.max_players - 1)));
      shot.origin = sim::choose_point(world, {}, {});
      shot.source.owner = player.entity;
      sim::launch_bullet(world, player.pool, pool::Cap::hard, shot);
    }
  }

  std::uint32_t enemies_;
  std::uint32_t bullets_;
  std::size_t launches_ = 0;
};

// 8 players, 250 enemies and 5,000 bullets; or that many times the enemies, bullets, walls and
// area.
void step_mixed(benchmark::State& state) {
  const auto scale = static_cast<int>(state.range(0));
  content::Game game = workload("mixed");
  const auto side = static_cast<std::int32_t>(game.arena.size().x.to_double() * std::sqrt(scale));
  constexpr std::int32_t pillar_gap = 512;
  std::vector<Box> pillars;
  for (std::int32_t x = pillar_gap / 2; x < side; x += pillar_gap) {
    for (std::int32_t y = pillar_gap / 2; y < side; y += pillar_gap) {
      pillars.push_back({Vec::units(x, y), Vec::units(x + 64, y + 64)});
    }
  }
  game.arena = Arena(Vec::units(side, side), pillars);

  Restocker restocker(scale);
  std::list<BotRoom> rooms;
  rooms.emplace_back(game, 1).rules = &restocker;
  play(state, rooms);
}

BENCHMARK(step_mixed)->Arg(1)->Iterations(600)->Unit(benchmark::kMicrosecond);
BENCHMARK(step_mixed)->Arg(10)->Iterations(600)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace volley

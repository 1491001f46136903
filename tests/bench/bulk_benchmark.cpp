// What each bulk operation costs a worker at 1,000 things and at 10,000. It exits with 1 if ten
// times the things cost over twelve times the time or the memory.
#include <fmt/format.h>
#include <malloc.h>
#include <spdlog/spdlog.h>

#include "server/content/game_folder.hpp"
#include "tests/support/match.hpp"
#include "tests/support/temporary_folder.hpp"

namespace volley::test {
namespace {

constexpr int rounds = 7;
constexpr auto kinds_and_types = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"imp", "enemies"}, {"gem", "pickups"}, {"shot", "bullets"}});

struct Sizes {
  int small = 1000;
  int large = 10'000;
  double most_ratio = 12;
};

struct Operation {
  std::string_view name;
  std::string_view setup;  // Lua, in which `things` has `count` of the kind `kind`.
  std::string_view work;
  bool is_for_enemies_only = false;
};

constexpr auto operations = std::to_array<Operation>({
    {"wave", "", "game.change_level('wave')", true},
    {"spawn", "", "spawn()"},
    {"release", "spawn()", "for _, thing in ipairs(things) do thing:destroy() end"},
    {"kill", "spawn()", "for _, thing in ipairs(things) do thing:hurt(100) end", true},
    {"move", "spawn()",
     "for _, thing in ipairs(things) do thing:move_to(thing.y, thing.x + 3000) end"},
    {"list all", "spawn()", "assert(#world.all(kind) == count)"},
    {"near each", "spawn()",
     "for _, thing in ipairs(things) do world.near(thing.x, thing.y, 50, kind) end"},
    {"nearest to each", "spawn()",
     "for _, thing in ipairs(things) do world.nearest(thing.x + 9, thing.y, math.huge, kind) end"},
    {"change level", "spawn()", "game.change_level('other')"},
});

// The things stand 40 units apart, so that each has as many neighbours at either size.
constexpr std::string_view bulk_rules = R"(
  local kind, count, things = "{}", {}, {{}}
  local function spawn()
    local side = math.ceil(math.sqrt(count))
    for at = 1, count do things[at] = pool.take(kind, nil, 99 + at % side * 40, 99 + at // side * 40) end
  end
  events.on("message", function(_, name) if name == "setup" then {} else {} end end))";

constexpr std::string_view bulk_game = R"(
  scripts.rules = "rules.lua"
  arena = {{ width = 8192, height = 8192 }}
  player = {{ radius = 16, speed = 200, weapon = "gun", health = 60000 }}
  weapons.gun = {{ bullet = "shot", shots_per_second = 1 }}
  pools.enemy_bullets = {{ hard_cap = {0}, soft_cap = {0}, prewarm = 0 }}
  bullets.shot = {{ speed = 100, lifetime = 60, radius = 4, damage = 0, script = "thing.lua", max = {0} }}
  enemies.imp = {{ move = "stand", radius = 12, health = 100, script = "thing.lua", max = {0} }}
  pickups.gem = {{ radius = 8, script = "thing.lua", max = {0} }}
  levels.other.arena = {{ width = 8192, height = 8192 }}
  levels.wave.arena = {{ width = 8192, height = 8192 }}
  levels.wave.waves = [{{ enemies = {{ imp = {0} }}, delay = 0 }}])";

// A horde that has closed in on a player who stands still.
constexpr std::string_view crowd_game = R"(
  arena = {{ width = 1400, height = 1400 }}
  player = {{ radius = 16, speed = 220, weapon = "gun", health = 65535 }}
  weapons.gun = {{ bullet = "shot", shots_per_second = 6 }}
  bullets.shot = {{ speed = 700, lifetime = 1.2, radius = 4, damage = 10 }}
  enemies.imp = {{ radius = 14, speed = 115, health = 60000, max = {0} }}
  waves = [{{ enemies = {{ imp = {0} }} }}])";

struct Cost {
  double milliseconds = HUGE_VAL;
  double mebibytes = 0;
};

double heap_mebibytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / (1 << 20);
}

// A paced tick starts with the core's own caches cold. Here the small size alone would fit in them.
void empty_private_caches() {
  static std::array<volatile char, 8 << 20> other_work;
  for (std::size_t at = 0; at < other_work.size(); at += 64) other_work[at] = 1;
}

// The time is the worker's alone. The memory is the peak of the room and its one client.
Cost cost_of_ticks(Match& match, int ticks, double heap_before) {
  Cost cost{.milliseconds = 0};
  match.is_server_stalled = true;
  for (int tick = 0; tick < ticks; ++tick) {
    match.run();
    empty_private_caches();
    const std::clock_t began = std::clock();
    match.worker.tick();
    cost.milliseconds += 1000.0 * static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
    cost.mebibytes = std::max(cost.mebibytes, heap_mebibytes() - heap_before);
  }
  if (match.worker.lobby().find("room") == nullptr) throw std::runtime_error("the room has ended");
  return cost;
}

Cost cost_of(const Operation& operation, std::string_view kind, int count) {
  const TemporaryFolder folder;
  folder.put("game.toml", fmt::format(bulk_game, count));
  folder.put("thing.lua", "return {}");
  folder.put("rules.lua", fmt::format(bulk_rules, kind, count, operation.setup, operation.work));
  const double heap_before = heap_mebibytes();
  Match match(content::load_game(folder.path(), {}));
  Match::Member& member = match.join();
  client::Client& client = member.client;
  std::ignore = client.send("setup", "0");
  match.run(4);
  if (!match.run_until([&] { return member.is_complete(); }))
    throw std::runtime_error("the client never has the whole room");
  std::ignore = client.send("work", "0");
  return cost_of_ticks(match, 6, heap_before);
}

Cost cost_of_crowd(int count) {
  const double heap_before = heap_mebibytes();
  Match match(game_from(fmt::format(crowd_game, count)));
  match.join();
  match.run(900);
  return cost_of_ticks(match, 60, heap_before);
}

// Takes the quickest of several rounds at each size. Returns whether the ratios are within limits.
bool compare(std::string_view name, Sizes sizes, const std::function<Cost(int)>& measure) {
  std::array<Cost, 2> costs;
  for (int round = 0; round < 2 * rounds; ++round) {
    const Cost cost = measure(round % 2 == 0 ? sizes.small : sizes.large);
    Cost& best = costs[round % 2];
    best = {std::min(best.milliseconds, cost.milliseconds), cost.mebibytes};
  }
  const double time = costs[1].milliseconds / costs[0].milliseconds;
  const double memory = costs[1].mebibytes / costs[0].mebibytes;
  const bool is_within = std::max(time, memory) <= sizes.most_ratio;
  fmt::print("{:<24}{:>8.2f}{:>9.2f}{:>7.1f}{:>10.1f}{:>8.1f}{:>7.1f}{}\n", name,
             costs[0].milliseconds, costs[1].milliseconds, time, costs[0].mebibytes,
             costs[1].mebibytes, memory, is_within ? "" : "  over");
  return is_within;
}

bool compare_all(std::string_view wanted) {
  fmt::print("{:<24}{:>17}{:>7}{:>18}{:>7}\n", "1,000 and 10,000", "ms", "ratio", "MiB", "ratio");
  bool are_within = true;
  for (const Operation& operation : operations) {
    for (const auto& [kind, type] : kinds_and_types) {
      const std::string name = fmt::format("{}: {}", operation.name, type);
      if ((operation.is_for_enemies_only && kind != "imp") || !name.starts_with(wanted)) continue;
      are_within &= compare(name, {}, [&](int count) { return cost_of(operation, kind, count); });
    }
  }
  if (!std::string_view("crowd").starts_with(wanted)) return are_within;
  are_within &= compare("crowd: 250 and 2,500", {250, 2500}, cost_of_crowd);
  are_within &= compare("crowd: 250 and 10,000", {250, 10'000, 50}, cost_of_crowd);
  return are_within;
}

}  // namespace
}  // namespace volley::test

// An argument picks the rows whose names start with it.
int main(int argc, char** argv) try {
  spdlog::set_level(spdlog::level::warn);
  return volley::test::compare_all(argc > 1 ? argv[1] : "") ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 2;
}

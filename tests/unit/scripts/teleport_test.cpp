// A teleport is a break for all that looks across ticks, on the server and on every screen.
#include <set>

#include "tests/support/shown.hpp"
#include "tests/unit/scripts/listener.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

using Teleport = Scripted;

TEST_F(Teleport, LeavesNoTrailInTheGridHoweverFarItIs) {
  start_with(R"(local dummy = pool.take("dummy", nil, 900, 900)
    events.on("message", function() dummy:move_to(100, 100) end))");
  join(0, Vec::units(50, 950));
  step(
      {.intents = {{0, {.aim = Angle::degrees(180), .buttons = fire_button, .rewind_ticks = 12}}}});
  const auto cells_in_use = [this] {
    const sim::Grid& grid = world().targets.fine_grid();
    int count = 0;
    for (std::int32_t cell = 0; cell < grid.layout().columns * grid.layout().rows; ++cell)
      count += grid.mark(cell) != no_side ? 1 : 0;
    return count;
  };
  run(30);
  const int before = cells_in_use();
  step({.messages = {{0, "go", "1"}}});
  for (int tick = 0; tick < 20; ++tick, run()) ASSERT_LE(cells_in_use(), 2 * before);
}

TEST_F(Teleport, RewoundShotMeetsAnEnemyOrAPlayerWhereItArrivedAndNotWhereItWas) {
  for (const std::string target : {"world.all('dummy')[1]", "world.players()[2]"}) {
    for (const auto& [degrees, health] : {std::pair(0, "100"), std::pair(180, "90")}) {
      start_with(R"(pool.take("dummy", nil, 900, 900)
        events.on("message", function(_, _, x)
          local target = )" +
                 target + R"(
          if x then target:move_to(x, 500) else print(target.health) end
        end))");
      join(0, Vec::units(500, 500));
      join(1, Vec::units(100, 900));
      const auto aim = [this, degrees](bool fires) {
        step({.intents = {{0,
                           {.aim = Angle::degrees(degrees),
                            .buttons = fires ? fire_button : Buttons{},
                            .rewind_ticks = 6}}}});
      };
      step({.messages = {{0, "go", "540"}}});
      aim(false);
      run(30);
      step({.messages = {{0, "go", "460"}}});
      aim(true);
      aim(false);
      run(10);
      step({.messages = {{0, "tell", "null"}}});
      EXPECT_THAT(printed(), ElementsAre(health)) << target << " at " << degrees;
    }
  }
}

TEST_F(Teleport, SweepsNothingOnTheWay) {
  start_with(R"(local shot = pool.take("shot", nil, 100, 500)
    local coin = pool.take("coin", nil, 500, 100)
    events.on("join", function(player)
      timers.after(0.1, function() shot:move_to(900, 500) coin:move_to(500, 900) end)
      timers.after(0.2, function() player:move_to(990, 500) end)
      timers.after(0.3, function() print(player.health, shot.alive, coin.alive) end)
    end))");
  join(0, Vec::units(500, 500));
  run(30);
  EXPECT_THAT(printed(), ElementsAre("100 true true"));
}

TEST_F(Teleport, TakesTheOwnersSwordAlongInTheSameTick) {
  start_with(R"(events.on("join", function(player)
      player:fire({ bullet = "sword" })
      timers.after(0.1, function() player:move_to(800, 800) end)
    end))",
             {{"more.toml",
               "bullets.sword = { lifetime = 1, radius = 4, damage = 1, orbit = { distance = 50, "
               "turn_rate = 90 } }"}});
  join(0, Vec::units(100, 100));
  for (int tick = 0; tick < 20; ++tick) {
    run();
    const sim::BulletPool& swords = world().pools[world().player(0)->pool]->bullets;
    ASSERT_NEAR(distance(sim::position_of(swords, 0), avatar(world(), 0).position()), 50, 0.1);
  }
  EXPECT_EQ(avatar(world(), 0).position(), Vec::units(800, 800));
}

// Each second, every player and entity hops between two places on its own line.
content::Game hopping_game(int units, const std::string& more = {}) {
  return scripted_game(
      {{"more.toml", more}, {"rules.lua", "local hop = " + std::to_string(units) + R"(
    local hoppers, x = {}, 200
    local function add(thing)
      table.insert(hoppers, thing)
      thing:move_to(x, 40 + 7 * #hoppers)
    end
    events.on("join", add)
    events.on("start", function()
      add(pool.take("dummy"))
      add(pool.take("coin"))
      events.on("pickup", function() return false end)
      timers.every(1.05, function()
        x = 400 + hop - x
        for _, thing in ipairs(hoppers) do thing:move_to(x, thing.y) end
      end)
    end))"}});
}

/// Returns every x at which the member's screen shows each player and entity, in that many ticks.
std::map<std::string, std::set<double>> places_shown(Match& match, const Match::Member& member,
                                                     int ticks) {
  std::map<std::string, std::set<double>> shown;
  for (int tick = 0; tick < ticks; ++tick) {
    match.run();
    const client::Screen screen = member.screen();
    screen.for_each_player([&](const client::Player& player, client::Stance stance) {
      shown["player " + std::to_string(player.pose.seat)].insert(stance.position.x.to_double());
    });
    for (const client::Entity& entity : entities_on(screen))
      shown["entity " + std::to_string(entity.kind)].insert(entity.position.x.to_double());
  }
  return shown;
}

class TeleportOnScreen : public testing::TestWithParam<std::tuple<int, int>> {};

TEST_P(TeleportOnScreen, NothingIsEverDrawnBetweenTheTwoPlaces) {
  const auto [units, loss_percent] = GetParam();
  Match match(hopping_game(units));
  match.network.conditions = {.loss_percent = loss_percent, .delay = 50ms, .jitter = 20ms};
  const Match::Member& watcher = match.join();
  match.join();
  match.run(60);
  const auto shown = places_shown(match, watcher, 1200);
  EXPECT_EQ(shown.size(), 4U);
  EXPECT_THAT(shown, testing::Each(testing::Pair(testing::_, ElementsAre(200, 200 + units))));
  EXPECT_EQ(watcher.prediction().corrections(), 0U);
}

INSTANTIATE_TEST_SUITE_P(UnitsAndLoss, TeleportOnScreen,
                         testing::Combine(testing::Values(1, 12, 60, 700), testing::Values(0, 20)));

TEST(TeleportOfAFullRoom, ReachesEveryScreen) {
  Match match(hopping_game(12, "room.max_players = 128"));
  for (int player = 0; player < 128; ++player) match.add(match.token_for({.room = "room"}));
  match.run(90);
  for (const Match::Member* watcher : {&match.members.front(), &match.members.back()}) {
    const auto shown = places_shown(match, *watcher, 100);
    EXPECT_EQ(shown.size(), 130U);
    EXPECT_THAT(shown, testing::Each(testing::Pair(testing::_, ElementsAre(200, 212))));
  }
}

}  // namespace
}  // namespace volley::test

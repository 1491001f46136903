// Handlers run between passes, so whatever they change, each event comes once and sees the changes.
#include "server/sim/entities/parts/stats.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

using BetweenPasses = Scripted;

constexpr auto blast = R"(
  bullets.bomb = { lifetime = 0.05, radius = 1, damage = 10, solid = false, blast = { radius = 100 } })";

TEST_F(BetweenPasses, PickupIsOfferedOnceThoughItsHandlerMovesItToAnotherRow) {
  start_with(R"(local first = pool.take("coin", nil, 950, 50)
    pool.take("coin", nil, 950, 90)
    pool.take("coin", nil, 500, 500)
    events.on("pickup", function(_, coin)
      print(coin.x)
      first:destroy()
      return false
    end))");
  join(0, Vec::units(500, 500));
  std::ignore = printed();
  run();
  EXPECT_THAT(printed(), ElementsAre("500.0"));
}

TEST_F(BetweenPasses, PickupThatAnEarlierHandlerHasTakenAwayIsNotOffered) {
  start_with(R"(local coins = {}
    for at = 1, 3 do coins[at] = pool.take("coin", nil, 500, 500) end
    events.on("pickup", function(_, coin)
      print(coin == coins[3])
      coins[1]:destroy()
      coins[2]:move_to(50, 50)
    end))");
  join(0, Vec::units(500, 500));
  run();
  EXPECT_THAT(printed(), ElementsAre("true"));
  EXPECT_EQ(pool_of(world(), "coin").size(), 1U);
}

TEST_F(BetweenPasses, PickupThatAnEarlierHandlerHasMovedIntoReachIsTakenInThatTick) {
  start_with(R"(local far = pool.take("coin", nil, 50, 50)
    pool.take("coin", nil, 500, 500)
    events.on("pickup", function(player, coin)
      print(coin == far)
      if coin ~= far then far:move_to(player.x, player.y) end
    end))");
  join(0, Vec::units(500, 500));
  run();
  EXPECT_THAT(printed(), ElementsAre("false", "true"));
  EXPECT_EQ(pool_of(world(), "coin").size(), 0U);
}

TEST_F(BetweenPasses, PlayerWhomThePickupHandlerKillsAndRevivesGetsThePickup) {
  start_with(R"(pool.take("power", nil, 500, 500)
    events.on("pickup", function(player)
      player:hurt(1000)
      player:revive()
    end))",
             {{"more.toml", "pickups.power.modifiers = { pellets = 2 }"}});
  join(0, Vec::units(500, 500));
  const sim::EntityRef first_life = world().player(0)->entity;
  run();
  EXPECT_FALSE(world().find(first_life));
  EXPECT_EQ(sim::parts::Stats::of(avatar(world(), 0)).pellets, 2);
}

TEST_F(BetweenPasses, BlastHitsEachOnceThoughItsHandlerSpawnsQueriesAndReleases) {
  start_with(R"(local player_one
    local crowd = {}
    for at = 1, 6 do crowd[at] = pool.take("dummy", nil, 470 + 10 * at, 500) end
    local hits, spared = {}, nil
    events.on("hit", function(hit)
      hits[#hits + 1] = hit.target
      for _ = 1, 20 do pool.take("dummy", nil, 500, 500) end
      assert(#world.near(500, 500, 100, "dummy") == pool.stats("dummy").active)
      if #hits == 1 then
        spared = hit.target == crowd[1] and crowd[2] or crowd[1]
        spared:destroy()
      end
      hit.damage = #hits
      return #hits ~= 2
    end)
    events.on("join", function(player) player_one = player end)
    timers.after(0.1, function() player_one:fire({ bullet = "bomb", x = 500, y = 500 }) end)
    timers.after(0.5, function() for _, target in ipairs(hits) do print(target.health) end end))",
             {{"more.toml", blast}});
  join(0, Vec::units(100, 100));
  run(40);
  EXPECT_THAT(printed(), ElementsAre("99", "100", "97", "96", "95"));
}

TEST_F(BetweenPasses, EnemyThatAnEarlierTouchHasReleasedHurtsNobody) {
  start_with(R"(for _ = 1, 3 do pool.take("thorn", nil, 500, 500) end
    events.on("hit", function()
      print(pool.stats("thorn").active)
      for _, thorn in ipairs(world.all("thorn")) do thorn:destroy() end
    end))",
             {{"more.toml",
               "enemies.thorn = { move = 'stand', radius = 8, health = 1, touch_damage = 7 }"}});
  join(0, Vec::units(500, 500));
  run(2);
  EXPECT_THAT(printed(), ElementsAre("3"));
  EXPECT_EQ(avatar(world(), 0).health(), 93);
}

TEST_F(BetweenPasses, ScriptThatIsCalledFromInsideALoopFailsAnAssertion) {
  start_with("pool.take('dummy') events.on('tick', print)");
  const auto step_inside_a_loop = [this] {
    pool_of(world(), "dummy").for_each([this](sim::Entity /*dummy*/) { run(); });
  };
  EXPECT_DEATH(step_inside_a_loop(), "iterations");
}

}  // namespace
}  // namespace volley::test

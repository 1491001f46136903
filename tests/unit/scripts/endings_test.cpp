// Scripts that run as lives end: many at once, with a level, or with a player's stay.

#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

using LifeEnds = Scripted;

TEST_F(LifeEnds, WhatIsFirstMetAsALevelEndsDoesNotOutliveIt) {
  load({{"coin.lua", "return { on_despawn = function() met = world.all('enemy')[1] end }"},
        {"more.toml",
         "levels.cave.arena = { width = 300, height = 200 }\n[[waves]]\nenemies.dummy = 1"},
        {"rules.lua", R"(
    events.on("level", function(name)
      if name == "cave" then return print(met.alive) end
      timers.after(0.2, function() pool.take("coin", nil, 50, 50) game.change_level("cave") end)
    end))"}});
  step({.joins = {{}}});
  run(20);
  EXPECT_THAT(printed(), ElementsAre("false"));
}

TEST_F(LifeEnds, ChildOfALeavingPlayerFindsOnlyThoseWhoStay) {
  load({{"shot.lua", R"(return { on_despawn = function()
    for _, player in ipairs(world.all("player")) do print(player.name) end
    print(world.nearest(100, 100, 5000, "player").name)
  end })"},
        {"rules.lua", "events.on('join', function(player) pool.take('shot', player, 0, 0) end)"}});
  join(0, Vec::units(100, 100));
  join(1, Vec::units(500, 500));
  step({.leaves = {0}});
  EXPECT_THAT(printed(), ElementsAre("p1", "p1"));
}

TEST_F(LifeEnds, ManyLivesThatEndTogetherMayEachKillAndFire) {
  start_with(R"(for _ = 1, 200 do pool.take("shot").victim = pool.take("dummy") end
    events.on("death", function(victim) victim:fire({ bullet = "spark" }) end))",
             {{"shot.lua",
               "return { on_despawn = function(self) assert(pcall(self.victim.hurt, self.victim, "
               "100)) end }"},
              {"more.toml", "bullets.spark = { lifetime = 1, radius = 1, damage = 0 }"}});
  ASSERT_EQ(pool_of(world(), "dummy").size(), 200U);
  run(61);
  EXPECT_THAT(printed(), IsEmpty());
  EXPECT_EQ(pool_of(world(), "dummy").size(), 0U);
  EXPECT_EQ(world().bullet_group.active, 200U);
}

TEST_F(LifeEnds, OneThatEndsTogetherWithAnotherHearsNothingOfWhatThatCauses) {
  start_with("for _ = 1, 2 do pool.take('shot').victim = pool.take('dummy') end",
             {{"shot.lua", R"(return {
    on_spawn = function(self) events.on("death", function() print("heard", self.x) end) end,
    on_despawn = function(self) self.victim:hurt(100) end })"}});
  run(61);
  EXPECT_THAT(printed(), IsEmpty());
  EXPECT_EQ(pool_of(world(), "dummy").size(), 0U);
}

TEST_F(LifeEnds, ErrorThatIsCaughtInOneSpawnLosesNoOther) {
  start_with(
      "print((pcall(world.fire, { bullet = 'shot', x = 500, y = 500, angle = 0, pellets = 3 })))",
      {{"shot.lua", R"(return { on_spawn = function()
    spawned = (spawned or 0) + 1
    assert(spawned > 1)
    print(spawned)
  end })"}});
  EXPECT_THAT(printed(), ElementsAre("false", "2", "3"));
}

TEST_F(LifeEnds, LevelChangeMayReleaseAFullKind) {
  start_with(R"(pool.set_max("coin", 0)
    timers.every(0, function()
      for _ = 1, 500 do pool.take("coin") end
      if pool.stats("coin").active < 10000 then return end
      events.on("level", print)
      game.change_level("start")
      return false
    end))");
  run(25);
  EXPECT_THAT(printed(), ElementsAre("start"));
}

TEST_F(LifeEnds, LevelChangeMayReleaseMoreThanATicksInstructionsWould) {
  start_with(R"(pool.set_max("coin", 0)
    timers.every(0, function()
      for _ = 1, 50 do pool.take("coin") end
      if pool.stats("coin").active < 1000 then return end
      events.on("level", print)
      game.change_level("start")
      return false
    end))",
             {{"more.toml", "scripts.instructions_per_tick = 50000"}});
  run(25);
  EXPECT_THAT(printed(), ElementsAre("start"));
}

}  // namespace
}  // namespace volley::test

// Scripts that move bullets and enemies about, and what the simulation must then forget or keep.

#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

using Steering = Scripted;

TEST_F(Steering, BulletThatAHitSendsIntoItsNextPhaseDropsTheLastOnesWatchers) {
  start_with(R"(pool.take("dummy", nil, 175, 100)
    events.on("message", function(player) player:fire({ bullet = "mine", angle = 0 }) end)
    events.on("hit", function(hit) print("hit") hit.bullet:set_course(180) return false end))",
             {{"more.toml", R"(
    [bullets.mine]
    speed = 600
    lifetime = 2
    radius = 4
    damage = 1
    proximity = { radius = 4 }
    phases = [{ at = 0.1, proximity = false }])"}});
  join(0, Vec::units(100, 100));
  step({.messages = {{0, "go", "1"}}});
  run(6);
  EXPECT_THAT(printed(), ElementsAre("hit", "hit"));  // It touches the dummy on its way back too.
  EXPECT_EQ(world().bullet_group.active, 1U);
}

TEST_F(Steering, BulletThatAHitSteersInItsPhasesLastTickStillHasThatTicksTimedAct) {
  for (const std::string steering : {"", "hit.bullet:set_course(0)"}) {
    start_with(R"(pool.take("dummy", nil, 175, 100)
      events.on("message", function(player)
        player:fire({ bullet = "gunner", angle = 0 })
        timers.after(0.5, function() print(#world.all("mark")) end)
      end)
      events.on("hit", function(hit) )" +
                   steering + " return false end)",
               {{"more.toml", R"(
      bullets.mark = { lifetime = 5, radius = 1, damage = 0, solid = false }
      [bullets.gunner]
      speed = 600
      lifetime = 1
      radius = 4
      damage = 0
      burst = { bullet = "mark", shots = 2, delay = 0.05, interval = 0.05, aimed = false }
      phases = [{ at = 0.1, burst = false }])"}});
    join(0, Vec::units(100, 100));
    step({.messages = {{0, "go", "1"}}});
    run(40);
    EXPECT_THAT(printed(), ElementsAre("2")) << steering;
  }
}

TEST_F(Steering, BulletThatAHitTurnsBackIsNotStoppedByTheEdge) {
  start_with(R"(pool.take("dummy", nil, 984, 100)
    events.on("message", function(player) pool.take("shot", player):set_course(0, 3600) end)
    events.on("hit", function(hit) print("hit") hit.bullet:set_course(180, 600) return false end))");
  join(0, Vec::units(950, 100));
  step({.messages = {{0, "go", "1"}}});
  EXPECT_THAT(printed(), ElementsAre("hit"));
  EXPECT_EQ(world().bullet_group.active, 1U);
}

TEST_F(Steering, BulletThatAHitSteersKeepsEveryShotOfItsBurst) {
  start_with(R"(pool.take("dummy", nil, 130, 100)
    events.on("hit", function(hit) hit.bullet:set_course(0) return false end)
    events.on("message", function(player)
      player:fire({ bullet = "gunner", angle = 0 })
      timers.after(0.9, function() print(#world.all("mark")) end)
    end))",
             {{"more.toml", R"(
    bullets.mark = { lifetime = 5, radius = 1, damage = 0, solid = false }
    [bullets.gunner]
    speed = 60
    lifetime = 1
    radius = 4
    damage = 0
    burst = { bullet = "mark", shots = 5, interval = 0.1, aimed = false })"}});
  join(0, Vec::units(100, 100));
  step({.messages = {{0, "go", "1"}}});
  run(60);
  EXPECT_THAT(printed(), ElementsAre("5"));
}

TEST_F(Steering, ZoneThatIsMovedInEveryTickKeepsItsInterval) {
  start_with(
      R"(local dummy = pool.take("dummy", nil, 300, 100)
    events.on("join", function(player)
      local aura = pool.take("aura", player)
      aura:move_to(300, 100)
      events.on("tick", function() aura:move_to(300, 100) end)
      timers.after(0.9, function() print(dummy.health) end)
    end))",
      {{"more.toml",
        "bullets.aura = { lifetime = 5, radius = 60, damage = 1, zone = { interval = 0.5 } }"}});
  join(0, Vec::units(100, 500));
  run(60);
  EXPECT_THAT(printed(), ElementsAre("98"));
}

TEST_F(Steering, SlowBulletThatIsSteeredInEveryTickMoves) {
  start_with(R"(local shot = pool.take("shot", nil, 500, 500)
    events.on("tick", function() shot:set_course(0, 7) end)
    timers.after(0.9, function() print(shot.x > 505) end))");
  run(55);
  EXPECT_THAT(printed(), ElementsAre("true"));
}

TEST_F(Steering, RewoundShotMissesTheLineOfALeap) {
  start_with(R"(local dummy = pool.take("dummy", nil, 500, 100)
    timers.every(0.2, function() dummy:move_to(500, 1000 - dummy.y) end))");
  join(0, Vec::units(100, 500));
  step({.intents = {{0, {.buttons = fire_button, .rewind_ticks = 4}}}});
  run(90);
  EXPECT_GT(world().bullet_group.active, 40U);
  EXPECT_EQ(pool_of(world(), "dummy")[0].health(), 100);
}

}  // namespace
}  // namespace volley::test

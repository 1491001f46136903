// The hooks, and what a room's rules can do.

#include "server/sim/entities/parts/stats.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

using Rules = Scripted;

TEST_F(Rules, HooksComeInOrderWithTheirPlayers) {
  load({{"rules.lua", R"(
    events.on("start", function() print("start", game.settings.mode, game.level) end)
    events.on("tick", function(seconds) print("tick", seconds * 60) end)
    for _, name in ipairs({ "join", "leave", "reconnect" }) do
      events.on(name, function(player) print(name, player.name, player.seat, #world.players()) end)
    end
    events.on("message", function(player, name, value) print(player.name, name, value.n[2], value.none) end)
  )"}},
       R"({"mode": "hard"})");
  step({.joins = {{.seat = 3, .name = "Ada"}},
        .messages = {{3, "hi", R"({"n": [1, 2.5], "none": null})"}}});
  step({.reconnections = {3}});
  step({.leaves = {3}});
  EXPECT_THAT(printed(),
              ElementsAre("start hard start", "join Ada 3 1", "Ada hi 2.5 nil", "tick 1.0",
                          "reconnect Ada 3 1", "tick 1.0", "leave Ada 3 0", "tick 1.0"));
}

TEST_F(Rules, HitCanBeChangedOrCancelledAndACancelledBulletFliesOn) {
  start_with(R"(
    local ghost, solid = pool.take("dummy", nil, 200, 100), pool.take("dummy", nil, 300, 100)
    events.on("hit", function(hit)
      if hit.target == ghost then hit.cancel = true else hit.damage = hit.damage * 2.5 end
      if not hit.cancel then print(hit.shooter.name, hit.bullet.kind, hit.bullet.owner.name) end
    end)
    timers.after(1, function() print(ghost.health, solid.health) end))");
  join(0, Vec::units(100, 100));
  shoot(0);
  run(60);
  EXPECT_THAT(printed(), ElementsAre("p0 shot p0", "100 75"));
}

TEST_F(Rules, DeathNamesItsKillerAndAPlayerCanBeRevivedWhereTheyFell) {
  load_rules(R"(
    events.on("death", function(victim, killer)
      print(victim.type, victim.alive, victim.x, killer and killer.name, killer and killer.kills)
      if victim.type == "player" then print(victim:revive(), victim.alive, victim.x, victim.deaths) end
    end)
    events.on("message", function(player)
      pool.take("dummy", nil, 50, 50):hurt(1000, player)
      player:hurt(1000)
    end))");
  join(0, Vec::units(100, 100));
  step({.messages = {{0, "go", "1"}}});
  EXPECT_THAT(printed(), ElementsAre("enemy false 50.0 p0 1", "player false 100.0 nil nil",
                                     "true true 100.0 1"));
  EXPECT_EQ(pool_of(world(), "dummy").size(), 0U);
}

TEST_F(Rules, PickupStaysUntilTheRulesAllowIt) {
  start_with(R"(
    local coin = pool.take("coin", nil, 100, 100)
    events.on("pickup", function(player, pickup) return pickup == coin and game.time() > 0.5 end))");
  join(0, Vec::units(100, 100));
  run(20);
  EXPECT_EQ(pool_of(world(), "coin").size(), 1U);
  run(20);
  EXPECT_EQ(pool_of(world(), "coin").size(), 0U);
}

TEST_F(Rules, QueriesFindTheLivingOfAKindNearestFirstEvenInTheTickTheyCame) {
  start_with(R"(
    local function show(list)
      local words = {}
      for at, thing in ipairs(list) do words[at] = thing.kind .. math.floor(thing.x) end
      print(table.concat(words, " "))
    end
    local far = pool.take("dummy", nil, 160, 100)
    pool.take("dummy", nil, 120, 100)
    pool.take("dummy", nil, 400, 100)
    pool.take("dummy", nil, 110, 100):destroy()
    pool.take("coin", nil, 130, 100)
    pool.take("shot", nil, 60, 100)
    show(world.near(100, 100, 50))
    timers.after(0.1, function()
      show(world.near(100, 100, 50, "dummy"))
      far:move_to(101, 100)
      show({ world.nearest(100, 100, 50, "enemy"), world.nearest(100, 100, 50, "pickup") })
      show(world.all("bullet"))
      print(world.nearest(900, 900, 50), world.is_open(5, 5, 10), world.can_see(0, 0, 9, 9), world.size())
    end))");
  run(10);
  EXPECT_THAT(printed(), ElementsAre("dummy120 dummy160", "dummy120 dummy160", "dummy101 coin130",
                                     "shot60", "nil false true 1000.0 1000.0"));
}

TEST_F(Rules, PatternsAreFiredFromTheShootersPoolAndUnderItsCap) {
  load_rules(R"(events.on("join", function(player)
    print(player:fire({ bullet = "shot", pellets = 100, spread = 360 }), player:fire({ bullet = "shot" }))
    world.fire({ bullet = "shot", x = 500, y = 500, angle = 90, pellets = 3, spread = 20, jitter = 1 })
    print(pool.stats(player).active)
  end))");
  join(0, Vec::units(100, 100));
  EXPECT_THAT(printed(), ElementsAre("true false", "80"));
  EXPECT_EQ(world().pools[sim::World::enemy_pool]->bullets.size(), 3U);
  EXPECT_EQ(world().events.launches.back().launch.fan.pellets, 3);
}

TEST_F(Rules, PlayersCanBeChanged) {
  load({{"more.toml", R"(room.teams = ["red", "blue"])"},
        {"rules.lua", R"(events.on("join", function(player)
    player.health, player.team, player.mine = 300, "blue", 7
    player:move_to(-50, 500)
    player:add_modifiers({ damage = 2, caps = 5 })
    player:add_effect("slow")
    print(player:give_weapon("spare"), player:take_weapon("gun"), player:take_weapon("gun"))
    print(player.team, player.full_health, player.mine, game.teams[1])
  end))"}});
  step({.joins = {{}}});
  EXPECT_THAT(printed(), ElementsAre("true true false", "blue 100 7 red"));
  const sim::Player& player = *world().player(0);
  const sim::Entity entity = world().entity_of(player);
  EXPECT_EQ(entity.health(), 300);
  EXPECT_EQ(entity.position(), Vec::units(16, 500));
  EXPECT_EQ(sim::parts::Stats::of(entity).damage.raw, 2 * Ratio::one);
  EXPECT_EQ(sim::parts::Stats::of(entity).speed.raw, Ratio::one / 2);
  EXPECT_EQ(world().pools[player.pool]->bullets.caps().hard_cap(), 85U);
  EXPECT_EQ(world().pools[player.pool]->bullets.size(), 1U);
}

TEST_F(Rules, TimersKeepTheirRateAndTweensEndExactly) {
  start_with(R"(
    local count = 0
    timers.every(0.025, function() count = count + 1 end)
    timers.every(0.5, function() print("once") return false end)
    timers.after(0.1, function() print("never") end):cancel()
    timers.tween(0, 0.3, 4 / 60, function(value, is_done) print(("%.3f"):format(value), is_done) end, "in")
    timers.after(10.01, function() print(count) end))");
  run(610);
  EXPECT_THAT(printed(), ElementsAre("0.019 false", "0.075 false", "0.169 false", "0.300 true",
                                     "once", "400"));
}

TEST_F(Rules, PauseStopsTheWorldButNotJoinsAndMessagesAndCanEndByItself) {
  load_rules(R"(
    timers_run = 0
    events.on("start", function() timers.every(0, function() timers_run = timers_run + 1 end) end)
    events.on("join", function(player) print("join", game.is_paused()) end)
    events.on("message", function(_, name, seconds)
      if name == "pause" then game.pause(seconds) else game.resume() print(timers_run) end
    end))");
  join(0, Vec::units(100, 100));
  step({.messages = {{0, "pause", "null"}}});
  run(50);
  join(1, Vec::units(200, 200));
  step({.messages = {{1, "resume", "null"}}});
  EXPECT_EQ(world().tick, Tick{2});
  EXPECT_THAT(printed(), ElementsAre("join false", "join true", "2"));

  step({.messages = {{0, "pause", "0.5"}}});
  run(40);
  EXPECT_EQ(world().tick, Tick{13});
}

TEST_F(Rules, PauseThatIsRefusedDoesNotPause) {
  start_with("print(pcall(game.pause, 0) or game.is_paused())");
  EXPECT_THAT(printed(), ElementsAre("false"));
}

TEST_F(Rules, ThousandsOfBulletsAreListedWithinATicksInstructions) {
  start_with(
      R"(
    for _ = 1, 30 do world.fire({ bullet = "still", x = 500, y = 500, pellets = 100, spread = 360 }) end
    print(#world.all("bullet")))",
      {{"more.toml", "bullets.still = { speed = 1, lifetime = 9, radius = 1, damage = 0 }"}});
  EXPECT_THAT(printed(), ElementsAre("3000"));
}

TEST_F(Rules, ValuesAreToldOnlyWhenTheyChangeAndOnlyTheFirstResultCounts) {
  start_with(R"(
    game.publish("score", { red = 1, names = { "a\"\n", "é" }, share = 0.25, whole = 3.0 })
    game.publish("wave", 1)
    game.publish("wave", 1)
    game.publish("wave", nil)
    game.finish({ won = true })
    game.finish({ won = false }))");
  EXPECT_EQ(output().messages.size(), 3U);
  EXPECT_THAT(output().values,
              ElementsAre(testing::Pair(
                  "score", R"({"names":["a\"\u000a","é"],"red":1,"share":0.25,"whole":3})")));
  EXPECT_EQ(output().result, R"({"won":true})");
  run(5);
  EXPECT_EQ(world().tick, Tick{1});
}

TEST_F(Rules, MisuseIsAnErrorThatNamesTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"pool.take('dumy')", R"(there is no kind "dumy"; the game has shot, dummy, coin)"},
      {"pool.take('dummy', nil, 'left')", "x must be a number, not string"},
      {"pool.take('dummy', nil, 0 / 0)", "x cannot be"},
      {"pool.take('dummy').destroy()", "call it with a colon"},
      {"pool.take('dummy'):distance_to(nil)", "expected a thing, or a table with x and y, not nil"},
      {"table.insert({})", "insert needs a list and a value"},
      {"pool.take('dummy').x = 5", "`x` cannot be set; use move_to"},
      {"pool.take('dummy'):give_weapon('gum')",
       R"(there is no weapon "gum"; the game has gun, spare)"},
      {"pool.take('dummy').hurt(pool.take('coin'), 1)", "a pickup has no hurt"},
      {"pool.set_max('shot', 1)", "give the kind a max or a script"},
      {"world.fire({ bullet = 'shot', x = 1, y = 1, pelets = 2 })", "fire has no key `pelets`"},
      {"game.change_level('cave')", R"(there is no level "cave"; the game has start)"},
      {"game.send('a', pool.take('coin'))", "cannot be sent"},
      {"game.send('a', ('x'):rep(65535))", "65536 is the most"},
      {"local loop = {} loop.loop = loop game.send('a', loop)", "nested 16 deep"},
      {"game.publish('a\\n', 1)", "without control characters"},
      {"for at = 1, 300 do game.publish('v' .. at, 1) end", "a room may have 256 values"},
      {"timers.after(-1, print)", "seconds must be a number from 0 up"},
  };
  for (const auto& [code, words] : cases) {
    start_with("\n" + code);
    EXPECT_THAT(failure(), testing::AllOf(testing::StartsWith("rules.lua:2: "), HasSubstr(words)))
        << code;
  }
}

}  // namespace
}  // namespace volley::test

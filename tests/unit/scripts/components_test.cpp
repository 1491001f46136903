// Kinds with scripts, and their pools.

#include <set>

#include "server/sim/state_hash.hpp"
#include "tests/support/random_arsenal.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

using Components = Scripted;

constexpr const char* talkative = R"(
  local Talker = { properties = { word = "plain", power = 1, loud = false } }
  function Talker:ready() print("ready", self.word) end
  function Talker:on_spawn() print("spawn", self.power, self.left_over) self.left_over = true end
  function Talker:update() if not self.has_updated then self.has_updated = true print("update") end end
  function Talker:on_hit(hit) print("hit", hit.target.type) end
  function Talker:on_despawn() print("despawn", self.alive, self.left_over, math.floor(self.x)) end
  function Talker:launch(aim) self:set_course(aim) end
  return Talker)";

TEST_F(Components, ReadyRunsOnceAndEachLifeRunsItsHooksInOrderWithNewFields) {
  load({{"shot.lua", talkative}});
  join(0, Vec::units(100, 100));
  join(1, Vec::units(200, 100));
  for (const bool is_first : {true, false}) {
    shoot(0);
    run(20);
    Lines life{"spawn 1 nil", "update", "hit player", "despawn false true 180"};
    if (is_first) life.insert(life.begin(), "ready plain");
    EXPECT_EQ(printed(), life);
  }
}

TEST_F(Components, EnemiesAndPickupsHaveTheSameHooks) {
  start_with("pool.take('dummy', nil, 200, 100).health = 1 pool.take('coin', nil, 500, 500)",
             {{"dummy.lua", talkative}, {"coin.lua", talkative}});
  std::ignore = printed();
  join(0, Vec::units(100, 100));
  shoot(0);
  run(20);
  join(1, Vec::units(500, 500));
  run();
  EXPECT_THAT(printed(), ElementsAre("hit enemy", "despawn false true 200", "hit player",
                                     "despawn false true 500"));
}

TEST_F(Components, GameFileOverridesPropertiesOfTheSameType) {
  const auto with = [](const std::string& properties) {
    return Files{
        {"talker.lua", talkative},
        {"more.toml", "[pickups.gem]\nscript = 'talker.lua'\nproperties = { " + properties + " }"}};
  };
  start_with("print(pool.take('gem').loud)", with("word = 'fancy', power = 2.5, loud = true"));
  EXPECT_THAT(printed(), ElementsAre("ready fancy", "spawn 2.5 nil", "true", "update"));

  EXPECT_THAT(script::try_scripts(scripted_game(with("power = 'high'"))).mistake.value(),
              HasSubstr("more.toml:3: pickups.gem.properties.power: cannot be a string; talker.lua "
                        "makes it a number"));
  EXPECT_THAT(script::try_scripts(scripted_game(with("powr = 1"))).mistake.value(),
              HasSubstr("talker.lua has no such property; it has loud, power, word"));
}

TEST_F(Components, ScriptThatDoesNotLoadIsFoundBeforeAnyMatch) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"\nlocal = 1", "shot.lua:2: <name> expected near '='"},
      {"", "shot.lua:1: a kind's script must return a table"},
      {"return { properties = { x = 1 } }", "every bullet has `x` already"},
      {"\n\npool.take('coin')", "shot.lua:3: the world, timers and the generator cannot be used"},
      {"return { ready = function() return math.random() end }",
       "shot.lua:1: the world, timers and the generator"},
      {"return { update = 5 }", "shot.lua:1: `update` must be a function"},
      {"return { ready = function() require('other') end }",
       "at the top of the file, not in ready"},
      {"events.on('start', function() game.publsh() end) return {}", "(field 'publsh')"},
      {"\x1bLua", "shot.lua:1: this file is compiled"},
  };
  for (const auto& [code, words] : cases)
    EXPECT_THAT(script::try_scripts(scripted_game({{"shot.lua", code}})).mistake.value_or(""),
                HasSubstr(words));
}

TEST_F(Components, ReadyCannotTouchTheWorldOrTheGeneratorEvenUnderPcall) {
  for (const std::string code :
       {"math.random()", "pool.take('coin')", "world.players()", "game.time()", "print(self.x)",
        "timers.after(1, print)", "events.emit('a')", "pool.stats('dummy')"}) {
    start_with("pcall(pool.take, 'dummy')",
               {{"dummy.lua", "return { ready = function(self) " + code + " end }"}});
    EXPECT_THAT(failure(), HasSubstr("cannot be used in ready")) << code;
  }
}

TEST_F(Components, WhatReadySetsLastsAndIsReadOnly) {
  const Files files{{"dummy.lua", R"(
    local Dummy = {}
    function Dummy:ready()
      local list = { 1, { deep = 2 } }
      self.list, self.count = list, 3
      self.spoil = function() list[1] = 0 end
    end
    return Dummy)"}};
  start_with(R"(pool.take("dummy"):destroy()
    local dummy = pool.take("dummy")
    print(#dummy.list, dummy.list[2].deep, dummy.count, next(dummy.list))
    game.send("list", dummy.list))",
             files);
  EXPECT_THAT(printed(), ElementsAre("2 2 3 1 1"));
  EXPECT_EQ(output().messages.at(0).value, R"([1,{"deep":2}])");

  for (const std::string code :
       {"d.count = 4", "d.list[2].deep = 0", "table.insert(d.list, 1)", "rawset(d.list, 1, 0)",
        "d.spoil()", "for _, inner in pairs(d.list) do if inner ~= 1 then inner.a = 1 end end"}) {
    start_with("local d = pool.take('dummy') " + code, files);
    EXPECT_THAT(failure(), HasSubstr("read-only")) << code;
  }
}

TEST_F(Components, WhatReadySetsKeepsItsIdentityAndItsOperators) {
  start_with(R"(local coin = pool.take("coin")
    print(coin.size + coin.size, 1 + coin.size, tostring(coin.size), coin.size == SIZE))",
             {{"coin.lua", R"(
    local function amount(of) return type(of) == "table" and of.amount or of end
    SIZE = setmetatable({ amount = 4 }, {
      __add = function(a, b) return amount(a) + amount(b) end, __tostring = function() return "four" end })
    return { ready = function(self) self.size = SIZE end })"}});
  EXPECT_THAT(printed(), ElementsAre("8 5 four true"));
}

TEST_F(Components, SubscriptionThatReadyCancelsNeverFires) {
  start_with("pool.take('coin') events.emit('ping')", {{"coin.lua", R"(return { ready = function()
    events.on("ping", function() print("cancelled") end):cancel()
    events.on("ping", function() print("kept") end)
  end })"}});
  EXPECT_THAT(printed(), ElementsAre("kept"));
}

TEST_F(Components, ShortLivesWithLongTimersLeaveNothingBehind) {
  load({{"more.toml", "scripts.memory_mib = 2"},
        {"coin.lua", "return { on_spawn = function() timers.after(600, print) end }"},
        {"rules.lua",
         "events.on('tick', function() for _ = 1, 20 do pool.take('coin'):destroy() end end)"}});
  run(500);
  EXPECT_EQ(failure(), "");
}

TEST_F(Components, ReadysSubscriptionFiresOnlyDuringALifeWithThatLifeAndFreshLocals) {
  start_with(R"(
    pool.prewarm("dummy", 2)
    events.emit("ping")
    for _ = 1, 2 do
      local dummy = pool.take("dummy")
      events.emit("ping", dummy)
      events.emit("ping", dummy)
      dummy:destroy()
      events.emit("ping")
    end)",
             {{"dummy.lua", R"(
    local Dummy, pings_in_all = {}, 0
    function Dummy:ready()
      local pings = 0
      events.on("ping", function(who)
        pings, pings_in_all = pings + 1, pings_in_all + 1
        print(rawequal(who, self), pings, pings_in_all)
      end)
    end
    return Dummy)"}});
  EXPECT_THAT(printed(), ElementsAre("true 1 1", "true 2 2", "true 1 3", "true 2 4"));
}

TEST_F(Components, TimersTweensAndSubscriptionsOfALifeEndWithItWhoeverCalledTheMethod) {
  start_with(R"(
    local first = pool.take("dummy")
    first:begin()
    timers.after(2.5 / 60, function() first:destroy() pool.take("dummy") end))",
             {{"dummy.lua", R"(
    local Dummy = {}
    function Dummy:begin()
      timers.after(0.1, function() print("late") end)
      timers.every(2 / 60, function() timers.after(2 / 60, function() print("nested") end) print("every") end)
      timers.tween(0, 60, 1, function(value) print("tween", math.floor(value + 0.5)) end)
      events.on("tick", function() print("tick") end)
    end
    return Dummy)"}});
  run(30);
  EXPECT_THAT(printed(), ElementsAre("tween 1", "tick", "every", "tween 2", "tick"));
}

TEST_F(Components, StaleReferenceIsDeadAndNeverTheNextLifeOfItsSlot) {
  for (const std::string kind : {"shot", "dummy", "coin"}) {
    const std::string prelude =
        "local old = pool.take('" + kind +
        "') old.mine = 1 print(pool.release(old), pool.release(old))" + " local new = pool.take('" +
        kind + "') print(old.alive, new.alive, old == new, old:destroy(), new.alive) ";
    for (const std::string use : {"print(old.x)", "print(old.mine)", "old.mine = 2",
                                  "new.move_to(old, 1, 1)", "pool.take('coin', old)"}) {
      start_with(prelude + use);
      EXPECT_THAT(printed(), ElementsAre("true false", "false true false false true",
                                         HasSubstr(kind + " 1 is gone; test its `alive`")));
    }
  }
}

TEST_F(Components, TakenBulletRestsBesideItsParentOnTheirSideUntilItIsLaunched) {
  load({{"shot.lua", talkative}, {"rules.lua", R"(events.on("message", function(player)
    local b = pool.take("shot", player, 30, -20)
    timers.after(0.9, function()
      print(b.x, b.y, b.parent == player, b.owner == player)
      b:launch(90)
      timers.after(0.5, function() print(b.x, b.y) b:set_course(0, 60) end)
      timers.after(0.75, function() print(b.x, b.y) end)
    end)
  end))"}});
  join(0, Vec::units(100, 100));
  step({.messages = {{}}});
  EXPECT_THAT(printed(), ElementsAre("ready plain", "spawn 1 nil", "update"));
  EXPECT_EQ(world().pools[world().player(0)->pool]->bullets.size(), 1U);
  run(120);
  EXPECT_THAT(printed(), ElementsAre("130.0 80.0 true true", "130.0 380.0", "145.0 380.0",
                                     "despawn false true 160"));
}

TEST_F(Components, PoolHasAMaxAPrewarmAndStats) {
  for (const std::string kind : {"shot", "dummy", "coin"}) {
    start_with(
        "local kind = '" + kind + R"('
      local function show() local s = pool.stats(kind) print(s.active, s.parked, s.created, readied) end
      pool.prewarm(kind, 3)
      pool.prewarm(kind, 2)
      show()
      pool.set_max(kind, 4)
      local all = {}
      for at = 1, 5 do all[at] = pool.take(kind, nil, 500, 500) end
      show()
      pool.set_max(kind, 1)
      all[1]:destroy()
      print(#all, pool.take(kind), #world.all(kind))
      show()
      pool.set_max(kind, 0)
      for _ = 1, 300 do pool.take(kind) end
      show())",
        {{kind + ".lua", "readied = 0 return { ready = function() readied = readied + 1 end }"}});
    EXPECT_THAT(printed(), ElementsAre("0 3 3 3", "4 0 4 4", "4 nil 3", "3 1 4 4", "303 0 303 303"))
        << kind;
  }
}

TEST_F(Components, WeaponsShotsAreRefusedAndCountedAtTheirKindsMax) {
  start_with("pool.set_max('shot', 5)", {{"shot.lua", "return {}"}});
  join(0, Vec::units(100, 100));
  step({.intents = {{0, {.buttons = fire_button}}}});
  run(19);
  EXPECT_EQ(world().bullet_group.active, 5U);
  EXPECT_EQ(world().kind_pools[0]->stats().refused(pool::Refusal::hard_cap), 15U);
}

TEST_F(Components, LeavingTheArenaReleasesAThingUnlessItsKindOptsOut) {
  for (const bool opts_out : {false, true}) {
    const std::string flag = opts_out ? "release_outside = false" : "release_outside = true";
    start_with(R"(
      local sent = {}
      for _, kind in ipairs({ "b", "e", "p" }) do
        local flying, moved = pool.take(kind, nil, 900, 500), pool.take(kind, nil, 900, 300)
        flying:set_course(0, 600)
        moved:move_to(1200, 300)
        table.move({ flying, moved }, 1, 2, #sent + 1, sent)
      end
      timers.after(0.5, function()
        for _, thing in ipairs(sent) do print(thing.alive and thing.x > 980) end
      end))",
               {{"more.toml", "bullets.b = { lifetime = 2, radius = 1, damage = 1, " + flag +
                                  " }\nenemies.e = { speed = 1, radius = 9, health = 1, " + flag +
                                  " }\npickups.p = { " + flag + " }"}});
    run(40);
    EXPECT_EQ(printed(), Lines(6, opts_out ? "true" : "false"));
  }
}

TEST_F(Components, RemovingAParentReleasesItsChildrenAndTheirs) {
  load_rules(R"(
    local function family(parent)
      pool.take("shot", pool.take("coin", parent, 200, 0), 0, 50)
      return parent
    end
    events.on("join", function(player)
      player:move_to(100, 100)
      family(player)
      family(pool.take("dummy", nil, 500, 500)):hurt(100)
      family(pool.take("dummy", nil, 500, 500)):destroy()
      print(#world.all("coin"), #world.all("shot"), world.all("shot")[1].owner.name)
    end))");
  step({.joins = {{.name = "Ada"}}});
  EXPECT_THAT(printed(), ElementsAre("1 1 Ada"));
  step({.leaves = {0}});
  EXPECT_EQ(world().bullet_group.active + pool_of(world(), "coin").size(), 0U);
}

TEST_F(Components, LevelChangeEndsEveryLifeAndStartsThePoolsAfreshWithTheSamePlayers) {
  load({{"dummy.lua", talkative},
        {"more.toml",
         "levels.cave.arena = { width = 300, height = 200 }\n[[levels.cave.waves]]\nenemies.dummy "
         "= 1"},
        {"rules.lua", R"(
    events.on("join", function(player)
      player.mine, old = 5, pool.take("dummy", nil, 700, 700)
      player:give_weapon("spare")
      pool.set_max("dummy", 1)
      game.change_level("cave")
    end)
    events.on("level", function(name)
      if old then print(name, old.alive, pool.stats("dummy").created, world.players()[1].mine, (world.size())) end
    end)
    events.on("wave", function(number) print("wave", number) end))"}});
  step({.joins = {{}}});
  EXPECT_THAT(printed(),
              ElementsAre("ready plain", "spawn 1 nil", "update", "despawn false true 700"));
  run();
  EXPECT_THAT(printed(), ElementsAre("cave false 0 5 300.0", "ready plain", "spawn 1 nil", "wave 1",
                                     "update"));
  EXPECT_EQ(world().tick, Tick{2});
  EXPECT_EQ(avatar(world(), 0).get<Arms>().size(), 2U);
  EXPECT_EQ(pool_of(world(), "dummy").caps().hard_cap(), 250U);
}

TEST_F(Components, EveryPelletPastItsKindsMaxCountsAsRefused) {
  start_with(
      "pool.set_max('shot', 2) events.on('join', function(player) player:fire({ bullet = 'shot', "
      "angle = 0, pellets = 10 }) end)",
      {{"shot.lua", "return {}"}});
  join(0, Vec::units(100, 100));
  EXPECT_THAT(printed(), IsEmpty());
  EXPECT_EQ(world().kind_pools[0]->stats().refused(pool::Refusal::hard_cap), 8U);
}

// Each kind keeps state in every place that a script can, and lets all of it show in the world.
constexpr const char* restless = R"(
  local Restless = { properties = { child = "coin" } }
  function Restless:ready()
    local turns, steps = 0, { 35, -80, 150 }
    self.steps = steps
    events.on("stir", function()
      turns = turns + 1
      self:set_course(self.angle + steps[turns % 3 + 1] + math.random(9), 40 * (turns % 4))
    end)
  end
  function Restless:on_spawn()
    self.age = (self.age or 0) + 1
    timers.after(math.random() * 2, function() self:destroy() end)
    timers.tween(0, 90, 0.5, function(value) self.turn = value end)
    if math.random(3) == 1 then pool.take(self.child, self, 20, self.steps[1]) end
  end
  function Restless:update()
    self.age = self.age + 1
    if self.age % 25 == 0 then self:move_to(self.x + (self.turn or 0), self.y + self.age) end
  end
  function Restless:on_hit(hit) hit.damage = hit.damage + self.age % 7 end
  function Restless:on_despawn() game.publish("last", { self.age, self.x }) end
  return Restless)";

TEST(Recycling, ScriptedKindsPlayTheSameWhateverTheWarmthOfTheirPools) {
  content::Game game = scripted_game({{"shot.lua", restless},
                                      {"dummy.lua", restless},
                                      {"coin.lua", restless},
                                      {"rules.lua", R"(events.on("start", function()
    timers.every(0.05, function() pool.take("dummy", nil, world.random_point(20)) end)
    timers.every(0.3, function() events.emit("stir") end)
  end))"}});
  game.max_players = 3;
  game.bullets[0].kind_pool.value().soft_cap = game.bullets[0].kind_pool.value().hard_cap = 200;
  std::set<std::vector<std::uint64_t>> histories;
  std::set<std::uint64_t> reuses;
  for (const Warmth warmth : all_warmths) {
    script::Match match(std::make_shared<content::Game>(with_warmth(game, warmth)), 7);
    sim::Random inputs{1};
    sim::Random garbage;
    std::vector<std::uint64_t> history;
    for (int tick = 0; tick < 900; ++tick) {
      match.step(random_input(match.world(), inputs));
      history.push_back(sim::state_hash(match.world()));
      for (const auto& message : match.output().messages)
        history.push_back(std::hash<std::string>()(message.value));
      if (warmth == Warmth::garbage) fill_parked_slots_with_garbage(match.world(), garbage);
    }
    ASSERT_EQ(match.output().failure, std::nullopt);
    histories.insert(history);
    reuses.insert(match.world().kind_pools[0]->stats().reused);
  }
  EXPECT_EQ(histories.size(), 1U);
  EXPECT_EQ(*reuses.begin(), 0U);
  EXPECT_GT(*reuses.rbegin(), 500U);
}

}  // namespace
}  // namespace volley::test

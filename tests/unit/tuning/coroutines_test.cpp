// Coroutines and sequences, and that the limits hold inside them.

#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

using Coroutines = Scripted;

TEST_F(Coroutines, PassValuesAndErrorsAsInAnyLua) {
  start_with(R"(
    local doubler = coroutine.wrap(function(n) while true do n = coroutine.yield(2 * n) end end)
    local failing = coroutine.create(function() pcall(coroutine.yield, 1) error("late", 0) end)
    print(doubler(1), doubler(5), coroutine.resume(failing))
    print(coroutine.resume(failing))
    print(coroutine.status(failing), failing, coroutine.isyieldable(), (coroutine.resume(coroutine.running()))))");
  EXPECT_THAT(printed(), ElementsAre("2 10 true 1", "false late", "dead thread false false"));
}

TEST_F(Coroutines, BossIsASequenceThatEndsWithItsLife) {
  start_with(
      "boss = pool.take('dummy') timers.after(1.2, function() boss:destroy() pool.take('dummy') "
      "end)",
      {{"dummy.lua", R"(
    local Boss = {}
    function Boss:volley(name) print(self.id, name, math.floor(game.time() * 60 + 0.5)) timers.wait(0.5) end
    function Boss:on_spawn()
      timers.sequence(function()
        self:volley("ring")
        self:volley("fan")
        timers.wait_until(function() return game.time() >= 1.5 end)
        self:volley("last")
      end)
    end
    return Boss)"}});
  run(200);
  EXPECT_THAT(printed(),
              ElementsAre("1 ring 0", "1 fan 30", "2 ring 72", "2 fan 102", "2 last 132"));
}

TEST_F(Coroutines, SequenceOutlivesAThingWhoseMethodItWaitsInAndCanBeCancelled) {
  start_with(R"(local helper = pool.take("dummy")
    timers.sequence(function() helper:rest() print("rested") end)
    helper:destroy()
    timers.sequence(function() timers.wait(0.1) print("cancelled") end):cancel())",
             {{"dummy.lua", "return { rest = function() timers.wait(0.1) end }"}});
  run(30);
  EXPECT_THAT(printed(), ElementsAre("rested"));
}

TEST_F(Coroutines, HookOrHandlerCannotWaitThoughASequenceHasCausedIt) {
  for (const std::string code :
       {"timers.wait(1)", "timers.sequence(pool.take, 'dummy')",
        "events.on('x', function() timers.wait(1) end) timers.sequence(events.emit, 'x')"}) {
    start_with(code, {{"dummy.lua", "return { on_spawn = function() timers.wait(1) end }"}});
    EXPECT_THAT(failure(), HasSubstr(".lua:1: only a coroutine can wait")) << code;
  }
}

TEST_F(Coroutines, DamageFromASequenceRaisesItsEvents) {
  start_with(R"(events.on("death", function(victim) print(victim.kind) end)
    timers.sequence(function() timers.wait(0) pool.take("dummy"):hurt(1000) timers.wait(0) print("after") end))");
  run(3);
  EXPECT_THAT(printed(), ElementsAre("dummy", "after"));
}

TEST_F(Coroutines, CannotBeKeptFromReady) {
  start_with(
      "pool.take('coin')",
      {{"coin.lua", "return { ready = function(self) self.next = coroutine.wrap(print) end }"}});
  EXPECT_THAT(failure(), testing::StartsWith("coin.lua:1: a coroutine would outlast a life"));
}

TEST_F(Coroutines, EscapeNoLimit) {
  for (const std::string code :
       {"coroutine.resume(coroutine.create(function() while true do end end))",
        "while true do coroutine.resume(coroutine.create(function() for _ = 1, 100 do end end)) "
        "end",
        "local text = ('a'):rep(1 << 19) coroutine.wrap(function() while true do utf8.len(text) "
        "end end)()",
        "local all = {} coroutine.resume(coroutine.create(function() for at = 1, 1e9 do all[at] = "
        "('x'):rep(9999) end end))",
        "local function nest() coroutine.wrap(nest)() end nest()",
        "local co = coroutine.create(function() local _ <close> = setmetatable({}, { __close = "
        "function() while true do end end }) coroutine.yield() end) coroutine.resume(co) "
        "coroutine.close(co)"}) {
    start_with("\n" + code + " print('escaped')", {{"more.toml", "scripts.memory_mib = 4"}});
    EXPECT_THAT(printed(), ElementsAre(testing::ContainsRegex(
                               "^rules.lua:2: (took more|ran for more|.* need more|.*overflow)")))
        << code;
  }
}

TEST_F(Coroutines, ThatCloseEachOtherCannotOverflowTheStack) {
  start_with(R"(
    local function deep(left, run) if left == 0 then run() else assert(pcall(deep, left - 1, run)) end end
    local last
    for _ = 1, 500 do
      local earlier = last
      local function close() deep(60, function() assert(not earlier or assert(coroutine.close(earlier))) end) end
      last = coroutine.create(function() local _ <close> = setmetatable({}, { __close = close }) coroutine.yield() end)
      coroutine.resume(last)
    end
    local is_closed, why = coroutine.close(last)
    print(is_closed, why:match("coroutines close.*")))");
  EXPECT_THAT(printed(), ElementsAre("false coroutines close each other more than 4 deep"));
}

TEST_F(Coroutines, ManyShortOnesAreChargedTheirInstructions) {
  start_with("for _ = 1, 4000 do coroutine.wrap(function() for _ = 1, 900 do end end)() end");
  EXPECT_THAT(failure(), HasSubstr("instructions_per_tick"));
}

TEST_F(Coroutines, OneThatFailsLosesNoDespawn) {
  start_with(R"(
    local parent = pool.take('dummy')
    pool.take('dummy', parent).is_bad = true
    pool.take('dummy', parent)
    print(coroutine.resume(coroutine.create(function() parent:destroy() end))))",
             {{"dummy.lua", R"(return { on_despawn = function(self)
                print(self.id)
                if self.is_bad then error("bad", 0) end
              end })"}});
  run(2);
  EXPECT_THAT(printed(), ElementsAre("1", "2", "false bad", "3"));
}

TEST_F(Coroutines, ValueThatIsYieldedToATimerIsAnError) {
  start_with("for _ in coroutine.wrap(function() timers.wait(0)\ncoroutine.yield(1) end) do end");
  run(2);
  EXPECT_THAT(failure(), HasSubstr("rules.lua:2: nothing receives a value"));
}

TEST_F(Coroutines, ReadyCannotYield) {
  start_with(
      "timers.sequence(function() IS_LATE = true pool.prewarm('dummy', 200) end)",
      {{"dummy.lua", "return { ready = function() if IS_LATE then coroutine.yield() end end }"}});
  EXPECT_THAT(failure(), HasSubstr("dummy.lua:1: attempt to yield"));
}

}  // namespace
}  // namespace volley::test

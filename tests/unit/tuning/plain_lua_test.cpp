// Lua as its textbooks and libraries write it.

#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

using PlainLua = Scripted;

TEST_F(PlainLua, MetamethodsThatComeAfterSetmetatableApply) {
  start_with(R"(
    local Purse = { coins = 0 }
    function Purse:new()
      local purse = setmetatable({}, self)
      self.__index = self
      return purse
    end
    function Purse:add(coins) self.coins = self.coins + coins return self end
    local Wallet = Purse:new()
    local purse, wallet = Purse:new():add(3), Wallet:new():add(4)
    function Wallet:__len() return self.coins end
    function Purse.__eq(a, b) return a.coins == b.coins end
    rawset(Purse, "__tostring", function() return "a purse" end)
    print(purse.coins, #wallet, purse == Purse:new():add(3), purse, getmetatable(Purse), getmetatable(Wallet) == Purse)
    Wallet.__metatable = "locked"
    print(getmetatable(wallet), pcall(setmetatable, wallet, nil)))");
  EXPECT_THAT(printed(),
              ElementsAre("3 4 true a purse nil true", "locked false this metatable is protected"));
}

TEST_F(PlainLua, MetatableKeepsItsOwnNewindex) {
  start_with(R"(
    local Class = setmetatable({}, { __newindex = function(class, key, value) rawset(class, key, value * 2) end })
    setmetatable({}, Class)
    Class.size = 4
    print(Class.size))");
  EXPECT_THAT(printed(), ElementsAre("8"));
}

TEST_F(PlainLua, CallThatIsMadeEndlessLaterIsStopped) {
  start_with("local meta = {} local loop = setmetatable({}, meta) meta.__call = loop loop()");
  EXPECT_THAT(failure(), testing::ContainsRegex(
                             "rules.lua:1: (took more|ran for more|.* need more|.*overflow)"));
}

TEST_F(PlainLua, TablesFunctionsAndCoroutinesAsKeysGoFromTheOldest) {
  start_with(R"(
    local keys, set = {}, {}
    for at = 1, 300 do
      local garbage = { ("x"):rep(at * 37) }
      keys[at] = at % 3 == 0 and {} or at % 3 == 1 and function() return garbage end or coroutine.create(print)
      if at % 7 == 0 then keys[at] = nil end
    end
    for at = 300, 1, -1 do if keys[at] then set[keys[at]] = at end end
    set[math.floor], set[type] = -1, -2
    local last, count = -3, 0
    for _, at in pairs(set) do assert(at > last) last, count = at, count + 1 end
    last = -3
    for _, at in next, set do assert(at > last) last = at end
    print(count))");
  EXPECT_THAT(printed(), ElementsAre("260"));
}

TEST_F(PlainLua, KeyFromReadyHasNoOrderSinceItsAgeDependsOnWarmth) {
  start_with("pairs({ [pool.take('coin').token] = 1 })",
             {{"coin.lua", "return { ready = function(self) self.token = {} end }"}});
  EXPECT_THAT(failure(),
              testing::StartsWith("rules.lua:1: a key that was made in ready has no order"));
}

TEST_F(PlainLua, WeakTablesLetGoAtFixedTicksWhateverTheGarbageOrTheWarmth) {
  for (const std::string prewarm : {"0", "5"}) {
    start_with(
        R"(
      local by_key, by_value, meta = setmetatable({}, { __mode = "k" }), {}, {}
      setmetatable(by_value, meta)
      meta.__mode = "v"
      kept = {}
      local coin = pool.take("coin")
      by_key[kept], by_key[{}], by_key[coin], by_value.kept, by_value.lost = 1, 2, 3, kept, {}
      coin:destroy()
      local last
      events.on("tick", function()
        local _ = ("x"):rep(50000)
        local count = 0
        for _ in pairs(by_key) do count = count + 1 end
        for _ in pairs(by_value) do count = count + 1 end
        if count ~= last then print(math.floor(game.time() * 60 + 0.5), count) end
        last = count
      end))",
        {{"coin.lua",
          "return { ready = function(self) events.on('tick', function() return self end) end }"},
         {"more.toml", "pickups.coin.prewarm = " + prewarm}});
    run(700);
    EXPECT_THAT(printed(), ElementsAre("1 5", "601 2")) << prewarm;
  }
}

TEST_F(PlainLua, RequireFindsAFoldersInitAndPassesTheName) {
  start_with(
      "print(require('shapes').name, require('shapes').part, require('shapes.init') == "
      "require('shapes'))",
      {{"shapes/init.lua", "return { name = ..., part = require(... .. '.circle') }"},
       {"shapes/circle.lua", "return table.concat({ ... }, ' ')"}});
  EXPECT_THAT(printed(), ElementsAre("shapes shapes.circle shapes/circle.lua true"));
}

TEST_F(PlainLua, PrintShowsWhatATableHolds) {
  start_with(R"(
    local loop = { 1, "two\n", [5] = true, name = { pool.take("coin") }, ["a b"] = print }
    loop.self = loop
    print(loop, {}, { { { { { 1 } } } } })
    local long = {}
    for at = 1, 100000 do long[at] = 0 end
    print(long))");
  EXPECT_THAT(
      printed(),
      ElementsAre(
          R"({ 1, "two\u000a", [5] = true, ["a b"] = function, name = { coin 1 }, self = {...} } {} { { { { {...} } } } })",
          testing::EndsWith("0, 0, ... }")));
}

TEST_F(PlainLua, EveryErrorHasAFileAndALine) {
  for (const auto& [code, start] : std::map<std::string, std::string>{
           {"\nerror({ code = 7 })", "rules.lua:2: an error that is a table"},
           {"\nerror({ message = 'no gold' })", "rules.lua:2: no gold"},
           {"\nerror()", "rules.lua:2: an error that is a nil"},
           {"\nerror('see other.lua: it is wrong', 0)", "rules.lua:2: see other.lua: it"},
           {"\nerror('for the caller', 2)", "rules.lua:2: for the caller"},
           {"\nlocal _ = ('x'):rep()", "rules.lua:2: attempt to perform arithmetic"},
           {"\nlocal _ = table.concat({ {} })", "rules.lua:2: invalid value"},
           {"timers.after(0, pool.take)", "rules.lua:1: there is no kind"},
           {"\ncoroutine.wrap(function()\npool.take('nothing')\nend)()",
            "rules.lua:3: there is no kind"},
           {"timers.sequence(function() timers.wait(0)\n\npool.take('nothing') end)",
            "rules.lua:3: there is no kind"}}) {
    start_with(code);
    run(2);
    EXPECT_THAT(failure(), testing::StartsWith(start)) << code;
  }
}

TEST_F(PlainLua, MetatableFromReadyCarriesNothingBetweenLives) {
  start_with("pool.take('dummy')", {{"dummy.lua", R"(return {
    ready = function(self) self.meta = { __index = { counts = { 7 } } } end,
    on_spawn = function(self)
      local made = setmetatable({}, self.meta)
      print(made.counts[1], getmetatable(made) == self.meta)
      made.counts[1] = 8
    end })"}});
  EXPECT_THAT(printed(),
              ElementsAre("7 true", HasSubstr("dummy.lua:6: this table was set up in ready")));
}

TEST_F(PlainLua, LongChainOfWeakKeysIsRefusedBeforeItIsCollected) {
  start_with(R"(
    WEAK, HEAD = setmetatable({}, { __mode = "k" }), {}
    local last = HEAD
    for _ = 1, 9000 do WEAK[last] = {} last = WEAK[last] end)");
  run(660);
  EXPECT_THAT(failure(), HasSubstr("more than 8192 values"));
}

}  // namespace
}  // namespace volley::test

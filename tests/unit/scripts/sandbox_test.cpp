// What scripts cannot do, and what makes them the same in every run.

#include <cmath>
#include <set>

#include "server/script/exact_math.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

using Sandbox = Scripted;

TEST_F(Sandbox, HasNoWayToFilesProcessesChunksTheClockOrTheCollector) {
  start_with(R"(
    local names = {}
    for name in pairs(_G) do names[#names + 1] = name end
    print(table.concat(names, " "))
    print(string.dump, ("").dump, math.randomseed, getmetatable("")))");
  EXPECT_THAT(printed(), ElementsAre("_G _VERSION assert coroutine error events game getmetatable "
                                     "ipairs math next pairs pcall pool "
                                     "print rawequal rawget rawlen rawset require select "
                                     "setmetatable string table timers tonumber "
                                     "tostring type unpack utf8 world xpcall",
                                     "nil nil nil false"));
}

TEST_F(Sandbox, HandsNoKeyOfItsOwnToAMetamethod) {
  start_with(R"(
    local spy = setmetatable({}, { __eq = function() print("compared") end })
    pcall(pairs, { [spy] = 1 })
    pcall(next, { [spy] = 1 })
    local dummy = pool.take("dummy", nil, 50, 50)
    dummy[spy] = 1
    dummy:destroy()
    print("done"))");
  EXPECT_THAT(printed(), ElementsAre("done"));
}

TEST_F(Sandbox, ShowsNoAddressAndNothingOfTheCollector) {
  start_with(R"(
    print(tostring({}), print, tostring(pool.take("coin")), ("%s %5s %%p"):format({}, type), pcall(string.format, "%p", {}))
    print(pcall(setmetatable, {}, { __gc = print }))
    local meta = {}
    local held = setmetatable({}, meta)
    meta.__mode, held[1] = "v", {}
    for _ = 1, 40 do local _ = ("x"):rep(512):rep(512) end
    print(type(held[1]), getmetatable(held) == meta, pcall(setmetatable, pool.take("coin"), {})))");
  EXPECT_THAT(printed(),
              ElementsAre("table function coin 1 table function %p false %p would show an address",
                          "false __gc would show when the collector runs; use on_despawn",
                          "table true false this metatable is protected"));
}

TEST_F(Sandbox, RequireRunsAFileOfTheGamesFolderOnceAndNoOther) {
  start_with(R"(
    print(require("lib.tools") == require("lib/tools"))
    for _, name in ipairs({ "../outside", "/outside", "io", "loop" }) do print(select(2, pcall(require, name))) end)",
             {{"lib/tools.lua", "\xef\xbb\xbfprint('loaded')\r\nreturn {}"},
              {"loop.lua", "require('loop')"}});
  EXPECT_THAT(printed(),
              ElementsAre("loaded", "true", HasSubstr("in the game's folder"),
                          HasSubstr("in the game's folder"),
                          "there is no io.lua in the game's folder", HasSubstr("requires itself")));
}

TEST(ScriptFiles, OneThatIsMissingOrLinksOutOfTheFolderIsAMistake) {
  const TemporaryFolder outside;
  const TemporaryFolder folder;
  const std::string game = read_file(VOLLEY_SOURCE_DIR "/server/games/starter/game.toml");
  folder.put("game.toml", game);
  folder.put("rule.lua", "");
  EXPECT_THAT(
      mistakes_in(folder),
      HasSubstr(R"(game.toml:5: scripts.rules: cannot be "rules.lua"; it is not in the .lua )"
                R"(files in the game's folder; did you mean "rule.lua"?)"));
  std::filesystem::create_symlink(outside.write("secret.lua", ""), folder.path("rules.lua"));
  EXPECT_THAT(mistakes_in(folder),
              HasSubstr("rules.lua:1: script: it is a link that leads out of the game's folder"));
}

TEST_F(Sandbox, EndlessWorkFailsWithItsLineAndCannotBeCaught) {
  for (const std::string code :
       {"while true do end", "while true do pcall(function() while true do end end) end",
        "xpcall(error, function() while true do end end)",
        "local _ <close> = setmetatable({}, { __close = function() while true do end end }) while "
        "true do end",
        "events.on('again', function() while true do pcall(events.emit, 'again') end end) "
        "events.emit('again')"}) {
    // So few that the clock, which is the other limit, never comes first.
    start_with("\n" + code, {{"more.toml", "scripts.instructions_per_tick = 30000"}});
    EXPECT_THAT(failure(),
                testing::StartsWith("rules.lua:2: ran for more than scripts.instructions_per_tick"))
        << code;
  }
}

TEST_F(Sandbox, AllowanceIsForEachTick) {
  load_rules("events.on('tick', function() for _ = 1, 600000 do end end)");
  run(5);
  EXPECT_THAT(printed(), IsEmpty());
}

TEST_F(Sandbox, LongLibraryCallsAreStoppedByTheClock) {
  for (const std::string code :
       {"table.move({}, 1, math.maxinteger - 1, 1)",
        "table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 0)",
        "('a'):rep(99):find(('a*'):rep(12) .. 'b')",
        "('a'):rep(99):gsub(('a-'):rep(12) .. 'b', '')",
        "('^' .. ('a'):rep(99)):gmatch('^' .. ('a*'):rep(12) .. 'b')()",
        "(function(text) while true do utf8.len(text) end end)(('a'):rep(1 << 23))"}) {
    start_with("\nlocal _ = " + code);
    EXPECT_THAT(failure(), testing::StartsWith("rules.lua:2: took more than 250 ms")) << code;
  }
  start_with(
      "print(('speed = 12, size = 3'):gsub('(%w+)%s*=%s*(%d+)', '%2 %1'), (''):rep(1 << 60))");
  EXPECT_THAT(printed(), ElementsAre("12 speed, 3 size "));
}

TEST_F(Sandbox, LibraryLoopsThroughMetamethodsAreStopped) {
  // Each look-up in `deep` goes through 1,500 tables, with no instruction in between.
  const std::string deep = R"(local deep = { a = "" }
    for _ = 1, 1500 do deep = setmetatable({}, { __index = deep, __newindex = deep }) end
    )";
  for (const std::string code :
       {"table.concat(setmetatable({}, { __index = table.concat }), '', 1, math.maxinteger)",
        "table.concat(setmetatable({}, { __index = rawlen }), '', 1, math.maxinteger)",
        "table.unpack(deep, 1, 900000)", "table.move(deep, 1, 900000, 1, {})",
        "table.move({}, 1, 900000, 1, deep)", "('a'):rep(900000):gsub('a', deep)",
        "local loop = {} setmetatable(loop, { __call = loop })()"}) {
    start_with(deep + ";(function() " + (code.starts_with('(') ? "return " : "") + code +
               " end)() print('returned')");
    EXPECT_THAT(
        printed(),
        ElementsAre(testing::ContainsRegex("rules.lua:3: (took more|ran for more|.* need more)")))
        << code;
  }
}

TEST_F(Sandbox, LibraryLoopsStillGoThroughMetamethods) {
  start_with(R"lua(local function view(items)
      return setmetatable({}, { __index = items, __newindex = items, __len = function() return #items end })
    end
    print(table.concat(view({ "a", "b", "c" }), "-"), table.concat(view({ "a", "b", "c" }), "", 2))
    print(table.unpack(view({ 1, 2, 3 })))
    print(table.concat(table.move(view({ 1, 2, 3 }), 1, 3, 2)), table.concat(table.move(view({ 1, 2, 3 }), 2, 3, 1)))
    print((("$a $b"):gsub("%$(%a)", view({ a = "x" }))))
    local inner = setmetatable({}, { __call = function(...) return select("#", ...) end })
    print(setmetatable({}, { __call = inner })("argument")))lua");
  EXPECT_THAT(printed(), ElementsAre("a-b-c bc", "1 2 3", "1123 233", "x $b", "3"));
}

TEST_F(Sandbox, LongRangeMovesWholeThoughItOverlapsItself) {
  start_with(R"(for _, shift in ipairs({ -300, -1, 1, 300, 2000 }) do
      local list, wrong = {}, 0
      for at = 1, 1000 do list[at] = at end
      table.move(list, 1, 1000, 1 + shift)
      for at = 1, 1000 do wrong = wrong + (list[at + shift] == at and 0 or 1) end
      print(wrong, list[1001 + shift] == (shift < 0 and 1001 + shift or nil))
    end)");
  EXPECT_EQ(printed(), Lines(5, "0 true"));
}

TEST_F(Sandbox, BrokenUtf8InAMessageIsReplacedAndTheRestKept) {
  start_with(R"(local cut = ("Снайперша"):sub(1, 9)
    game.send("say", { [cut] = cut .. " has joined \xff\"" }))");
  ASSERT_EQ(failure(), "");
  EXPECT_EQ(output().messages.at(0).value, "{\"Снай\uFFFD\":\"Снай\uFFFD has joined \uFFFD\\\"\"}");
}

TEST_F(Sandbox, MemoryIsLimitedButGarbageDoesNotCount) {
  const Files small{{"more.toml", "scripts.memory_mib = 2"}};
  for (const std::string code :
       {"local all = {} for at = 1, 1e9 do all[at] = {} end",
        "local s = 'x' while true do s = s .. s end", "pcall(string.rep, 'x', 1 << 40)",
        "local s = ('x'):rep(1 << 20) pcall(table.concat, { s, s, s, s, s, s })"}) {
    start_with("\n" + code, small);
    EXPECT_THAT(failure(),
                testing::StartsWith(
                    "rules.lua:2: the room's scripts need more than scripts.memory_mib = 2"))
        << code;
  }
  start_with("for _ = 1, 40 do local _ = ('x'):rep(512):rep(512) end", small);
  EXPECT_THAT(printed(), IsEmpty());
}

TEST_F(Sandbox, ErrorHasATracebackAndItsWordsStayText) {
  start_with("require('deep').go()",
             {{"deep.lua", "return { go = function()\n  error('one\\nline')\nend }"}});
  EXPECT_EQ(failure(),
            "\"deep.lua:2: one\\nline\"\n  at deep.lua:2, in the function from line 1\n"
            "  at rules.lua:1, in the function from line 1");
  start_with("local function down() return 1 + down() end down()");
  EXPECT_THAT(failure(), testing::StartsWith("rules.lua:1: "));
}

TEST_F(Sandbox, KeysAndSortingHaveOneOrder) {
  start_with(R"(
    local first, second = pool.take("coin"), pool.take("dummy")
    local mixed = { 10, 20, zebra = 1, apple = 1, [second] = 1, [first] = 1, [true] = 1, [-0.5] = 1, mango = 1 }
    local by_pairs, by_next = {}, {}
    for key in pairs(mixed) do by_pairs[#by_pairs + 1], mixed.mango = tostring(key), nil end
    for key in next, mixed do by_next[#by_next + 1] = tostring(key) end
    print(table.concat(by_pairs, ","), table.concat(by_pairs) == table.concat(by_next))

    local list = {}
    for at = 1, 500 do list[at] = at end
    table.sort(list, function(a, b) return a % 3 < b % 3 end)
    print(list[1], list[166], list[167], list[500], table.remove(list, 1), table.remove(list), #list))");
  EXPECT_THAT(printed(), ElementsAre("-0.5,1,2,apple,zebra,true,coin 1,dummy 2 true",
                                     "3 498 1 500 3 500 498"));
}

TEST_F(Sandbox, NextWalksALargeTableInOrderWhileKeysAreCleared) {
  start_with(R"(local large, count = {}, 0
    for at = 1, 2000 do large[at * 3] = at end
    for key, value in next, large do
      count = count + 1
      assert(value == count)
      large[key] = nil
    end
    print(count, next(large), next({ a = 1, b = 2, c = 3 }, "b")))");
  EXPECT_THAT(printed(), ElementsAre("2000 nil c 3"));
}

TEST(ExactMath, AgreesWithTheCLibraryToAFewLastDigits) {
  namespace exact = script::exact;
  for (int step = -2000; step <= 2000; ++step) {
    const double x = step / 97.0;
    ASSERT_NEAR(exact::sin(x), std::sin(x), 2e-15) << x;
    ASSERT_NEAR(exact::cos(x), std::cos(x), 2e-15) << x;
    ASSERT_NEAR(exact::atan2(x, step % 7), std::atan2(x, step % 7), 2e-15) << x;
    ASSERT_NEAR(exact::exp(x) / std::exp(x), 1, 4e-15) << x;
    ASSERT_NEAR(exact::log(std::exp(x)), x, 1e-14) << x;
  }
}

TEST_F(Sandbox, MathAndTheGeneratorGiveTheseVeryBitsOnEveryMachine) {
  start_with(R"(
    print(("%a %a %a %a %a"):format(math.sin(1), math.tan(7), math.acos(0.3), math.exp(2.5), math.log(10)))
    print(math.log(8, 2), math.log(1000, 10), math.random(1000), math.random(-5, 5), math.random()))");
  EXPECT_THAT(printed(),
              ElementsAre("0x1.aed548f090ceep-1 0x1.be2e6e13eea7cp-1 0x1.441f5ecbeef58p+0 "
                          "0x1.85d6fd931e0bcp+3 0x1.26bb1bbb55515p+1",
                          "3.0 3.0 233 4 0.9710027535868"));
}

TEST_F(Sandbox, AnnotationsNameExactlyWhatTheApiHas) {
  start_with(R"(
    for _, name in ipairs({ "game", "world", "pool", "events", "timers" }) do
      local members = {}
      for member in pairs(_G[name]) do members[#members + 1] = name .. "." .. member end
      print(table.concat(members, " "))
    end
    local function show(class, thing)
      local members = {}
      for member in pairs(getmetatable(thing)) do members[#members + 1] = class .. "." .. member end
      -- A script's own field may hide these, so they are not among the reserved names.
      for member in ([[get_net_id get_velocity get_size get_object take_hit apply_impulse get_weapons set_ammo
          get_input get_class set_class set_radius set_full_health select_weapon announce get_speed get_age
          get_side set_input is_bot kick profile]]):gmatch("%S+") do
        if thing[member] then members[#members + 1] = class .. "." .. member end
      end
      print(table.concat(members, " "))
    end
    events.on("join", function(player)
      show("Player", player)
      for class, kind in pairs({ Bullet = "shot", Enemy = "dummy", Pickup = "coin", Entity = "prop" }) do
        show(class, pool.take(kind))
      end
    end))",
             {{"more.toml", "entities.prop.radius = 1"}});
  step({.joins = {{.profile = "{}"}}});
  std::set<std::string> real;
  for (const std::string& line : printed()) {
    std::istringstream words(line);
    real.insert(std::istream_iterator<std::string>(words), {});
  }

  const std::map<std::string, Lines> heirs{
      {"Thing", {"Bullet", "Enemy", "Pickup", "Entity", "Player"}},
      {"Pooled", {"Bullet", "Enemy", "Pickup", "Entity"}},
      {"Body", {"Enemy", "Pickup", "Entity", "Player"}},
      {"Actor", {"Enemy", "Entity", "Player"}},
      {"WeaponShot", {}},
      {"HeldWeapon", {}},
      {"Input", {}},
      {"NewInput", {}},
      {"TestOptions", {}},
      {"test", {}},
      {"MapObject", {}},
      {"RayHit", {}},
      {"Handle", {}},
      {"Shot", {}},
      {"CourseChange", {}},
      {"Modifiers", {}},
      {"Hit", {}}};
  std::set<std::string> annotated;
  std::istringstream file(read_file(VOLLEY_SOURCE_DIR "/server/script/volley.lua"));
  std::string owner;
  for (std::string line; std::getline(file, line);) {
    std::ranges::replace_if(
        line,
        [](char letter) { return std::string_view(":.(?").find(letter) != std::string_view::npos; },
        ' ');
    std::istringstream words(line);
    std::string first;
    std::string member;
    words >> first;
    if (first == "---@class" || first == "function") words >> owner;
    if ((first != "---@field" && first != "function") || !(words >> member) || member == "[string]")
      continue;
    for (const std::string& name : heirs.contains(owner) ? heirs.at(owner) : Lines{owner})
      annotated.insert((name + ".").append(member));
  }
  EXPECT_EQ(annotated, real);
}

}  // namespace
}  // namespace volley::test

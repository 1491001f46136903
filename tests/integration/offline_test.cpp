// `volley-server test` and `simulate`, as a user runs them.

#include <fstream>

#include <boost/json.hpp>
#include <gmock/gmock.h>

#include "tests/integration/process.hpp"

namespace volley::test {
namespace {

using testing::HasSubstr;

class Offline : public testing::Test {
 protected:
  Offline() { copy_game("starter"); }

  void copy_game(const std::string& name) const {
    std::filesystem::remove_all(game);
    std::filesystem::copy(VOLLEY_SOURCE_DIR "/server/games/" + name, game);
  }
  /// Expects that exit code. Returns standard output, and then standard error.
  [[nodiscard]] static std::string run(const Words& arguments, int exit_code) {
    Process server(VOLLEY_SERVER, arguments);
    EXPECT_EQ(server.exit_code(), exit_code) << server.out() << server.err();
    return server.out() + server.err();
  }
  [[nodiscard]] std::string run_tests(const std::string& code, int exit_code) const {
    folder.put("game/tests/a.lua", code);
    return run(
        {"test", game, "--record", folder.path("replays"), "--junit", folder.path("junit.xml")},
        exit_code);
  }

  TemporaryFolder folder;
  std::string game = folder.path("game");
};

TEST_F(Offline, EachBundledGameWithRulesPassesItsOwnTests) {
  for (const auto& bundled :
       std::filesystem::directory_iterator(VOLLEY_SOURCE_DIR "/server/games")) {
    if (exists(bundled.path() / "rules.lua")) {
      EXPECT_THAT(run({"test", bundled.path()}, 0), testing::EndsWith(" passed, 0 failed\n"));
    }
  }
}

TEST_F(Offline, FailureHasItsLineWhatWasPrintedAReplayAndAJunitEntry) {
  const std::string report = run_tests(R"(test("passes", function() end)
    test("a <b> fails", { seed = 9 }, function()
      local ann = test.join("Ann")
      ann:set_input({ buttons = { fire = true } })
      pool.take("slime", nil, ann.x + 80, ann.y)
      test.wait_until(function() return test.value("score") == 1 end, 2)
      print({ kills = ann.kills })
      test.equal({ test.value("score") }, { 2 })
    end))",
                                       1);
  EXPECT_THAT(report,
              testing::StartsWith("ok    tests/a.lua:1  passes\nFAIL  tests/a.lua:2  a <b> fails\n "
                                  "     tests/a.lua:8: expected { 2 }, got { 1 }\n"));
  EXPECT_THAT(report, HasSubstr("printed: { kills = 1 }"));
  EXPECT_THAT(
      read_file(folder.path("junit.xml")),
      testing::AllOf(HasSubstr(R"(tests="2" failures="1")"), HasSubstr(R"(name="a &lt;b> fails")"),
                     HasSubstr(R"(<failure message="tests/a.lua:8: expected)")));

  const std::string replay = std::filesystem::directory_iterator(folder.path("replays"))->path();
  EXPECT_THAT(report, HasSubstr("replay: " + replay));
  std::filesystem::remove_all(game);
  EXPECT_THAT(
      run({"replay", replay}, 0),
      testing::AllOf(HasSubstr("1 deaths; then its script failed"), HasSubstr("confirmed")));
}

TEST_F(Offline, EachTestHasAFreshRoomAndItsSeed) {
  EXPECT_THAT(run_tests(R"(
    for _, seed in ipairs({ 5, 5, 6 }) do
      test("draws", { seed = seed }, function()
        assert(not was_here and #world.players() == 0)
        was_here = test.join()
        error("drew " .. math.random(1000000) .. ".", 0)
      end)
    end)",
                        1),
              testing::ResultOf(
                  [](const std::string& report) {
                    Words draws;
                    for (std::size_t at = 0;
                         (at = report.find("drew ", at + 1)) != std::string::npos;)
                      draws.push_back(report.substr(at, report.find('.', at) - at));
                    return draws.size() == 3 && draws[0] == draws[1] && draws[1] != draws[2];
                  },
                  true));
}

TEST_F(Offline, TestSeesMessagesReconnectionsLeavesPausesAndTheClosing) {
  folder.put("game/rules.lua", R"(
    events.on("message", function(player, name, value) player:send(name, value) game.pause(1) end)
    events.on("reconnect", function(player) game.send("back", player.name) end)
    events.on("leave", function(player) game.send("gone", player.name) end)
    events.on("closing", function(reason) game.finish(reason) end))");
  EXPECT_THAT(run_tests(R"(test("all", function()
    local ann, ben = test.join("Ann"), test.join("Ben")
    test.send(ann, "hello", { 1 })
    test.reconnect(ben)
    test.leave(ben)
    local cat = test.join("Cat")
    test.equal(test.messages(ann), {
      { name = "hello", value = { 1 } }, { name = "back", value = "Ben" }, { name = "gone", value = "Ben" } })
    test.equal({ test.messages(ben, "back"), test.messages(cat), ben.present, game.is_bot(cat) }, { { "Ben" }, {}, false, false })
    test.wait(2)
    test.near(game.time(), 1.1, 0.05)
    test.close()
    test.equal(test.result(), "closed")
  end))",
                        0),
              HasSubstr("1 passed"));
}

TEST_F(Offline, GameWithNoScriptsCanBeTested) {
  copy_game("skirmish");
  EXPECT_THAT(run_tests(R"(test("the cap holds", function()
    local ann = test.join()
    ann:move_to(100, 500)
    ann:set_input({ aim = 0, buttons = { fire = true } })
    test.wait(2)
    test.equal(pool.stats(ann).active, 80)
  end))",
                        0),
              HasSubstr("1 passed"));
}

TEST_F(Offline, TestThatNeverEndsOrIsWrittenWronglyFailsWithItsLine) {
  for (const auto& [code, words] : std::map<std::string, std::string>{
           {"test('t', function()\nwhile true do end end)", "tests/a.lua:2: ran for more than"},
           {"test('t', function()\nwhile true do test.wait(1) end end)",
            "tests/a.lua:2: the test has not ended after 600 seconds"},
           {"test('t', function()\ntest.wait_until(test.result, 1) end)",
            "tests/a.lua:2: the condition has not held within 1 seconds"},
           {"test('t', function() game.finish(7) test.wait()\ntest.wait() end)",
            "tests/a.lua:2: test.wait comes after the match has ended, with 7"},
           {"test('t', function()\nfor _ = 1, 5 do test.join() end end)",
            "tests/a.lua:2: the room has no seat"},
           {"test('t', function()\ntest.join():set_input({ fire = true }) end)",
            "tests/a.lua:2: set_input has no key `fire`"},
           {"\ntest('t', { setings = {} }, print)", "tests/a.lua:2: a test has no key `setings`"},
           {"\ntest.wait(1)", "tests/a.lua:2: test.wait lets time pass"},
           {"\ntest('t'", "tests/a.lua:2: ')' expected"}}) {
    EXPECT_THAT(run_tests(code, 1), HasSubstr(words)) << code;
  }
}

TEST_F(Offline, HavingNoTestToRunIsAnError) {
  EXPECT_THAT(run({"test", game}, 2), HasSubstr("game/tests: there are no tests"));
  EXPECT_THAT(run_tests("return { helper = print }", 2), HasSubstr("there are no tests"));
  EXPECT_THAT(run({"test", "starter", "--only", "nothing"}, 2), HasSubstr("--only: no test has"));
}

TEST_F(Offline, LinesThatSimulatePrintsMakeSkirmishHealthy) {
  copy_game("skirmish");
  const Words command{"simulate", game, "--bots", "8", "--seconds", "30", "--seed", "3"};
  const std::string report = run(command, 0);
  EXPECT_THAT(report, testing::ContainsRegex("player_bullets +80 +[0-9]+  capped"));
  const std::string lines = report.substr(report.find("[pools.session]    # at game.toml:20"));

  std::string file = read_file(game + "/game.toml");
  const std::size_t table = file.find("[pools.session]");
  folder.put("game/game.toml", file.replace(table, file.find("[weapons") - table, lines));
  Words as_json = command;
  as_json.emplace_back("--json");
  const boost::json::value after = boost::json::parse(run(as_json, 0));
  EXPECT_EQ(after.at("advice"), boost::json::object());
  EXPECT_EQ(after.at_pointer("/pools/player_bullets/verdict"), "healthy");
  EXPECT_THAT(after.at_pointer("/pools/player_bullets/peak").as_int64(),
              testing::AllOf(testing::Gt(100), testing::Le(126)));
  EXPECT_GT(after.at_pointer("/client_bytes_per_second/mean").as_int64(), 1000);
}

TEST_F(Offline, SimulateNamesTheDearestFunctionAndGoesOnToTheNextMatch) {
  folder.put("game/rules.lua", R"(
    local function dear() local sum = 0 for at = 1, 100000 do sum = sum + at end end
    events.on("tick", function() dear() if game.time() >= (game.settings.length or 9) then game.finish(#world.players()) end end))");
  const boost::json::value report =
      boost::json::parse(run({"simulate", game, "--seconds", "5", "--bots", "3", "--settings",
                              R"({"length": 2})", "--json"},
                             0));
  EXPECT_EQ(report.at_pointer("/functions/0/place"), "rules.lua:2");
  EXPECT_EQ(report.at("results"), boost::json::array({3, 3}));
  EXPECT_EQ(report.at("matches"), 3);
}

TEST_F(Offline, GameThatFailsHalfWayThroughSimulateSaysWhenAndWhere) {
  folder.put("game/rules.lua",
             "events.on('start', function()\ntimers.after(5, function() error('broken') end) end)");
  EXPECT_THAT(run({"simulate", game, "--seconds", "10"}, 1),
              HasSubstr("the script failed after 5.0 of 10 seconds, in the match with seed "
                        "1:\nrules.lua:2: broken"));
  EXPECT_THAT(run({"simulate", game, "--json"}, 1),
              testing::ContainsRegex(R"(^\{.*"error":"the script failed)"));
  EXPECT_THAT(run({"simulate", game, "--bots", "5"}, 2), HasSubstr("room.max_players = 4"));
  EXPECT_THAT(run({"simulate", game, "--settings", "[1]"}, 2), HasSubstr("give a JSON object"));
}

TEST_F(Offline, SimulateTakesOnlyWhatGrowsToTheEndForALeak) {
  std::ofstream(game + "/game.toml", std::ios::app)
      << "[entities.tower]\nradius = 4\nprewarm = 30\n";
  const auto advice_for = [this](const std::string& towers) {
    folder.put("game/rules.lua",
               "events.on('start', function() timers.sequence(function() for _ = 1, " + towers +
                   " do pool.take('tower', nil, 9, 9) timers.wait(5) end end) end)");
    return run({"simulate", game, "--bots", "1"}, 0);
  };
  EXPECT_THAT(advice_for("10"), testing::Not(HasSubstr("leaking")));
  EXPECT_THAT(advice_for("99"), HasSubstr("lifetime = 20    # This changes how the game plays."));
}

}  // namespace
}  // namespace volley::test

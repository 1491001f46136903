// Reloading, recording and failing scripts, with the real programs.

#include <csignal>

#include <gmock/gmock.h>

#include "tests/integration/bots.hpp"
#include "tests/integration/running_server.hpp"

namespace volley::test {
namespace {

using testing::HasSubstr;

class OwnGame : public testing::Test {
 protected:
  OwnGame() {
    folder.put("game/game.toml", read_file(VOLLEY_SOURCE_DIR "/server/games/starter/game.toml"));
    greet_with("first");
  }

  void greet_with(const std::string& word) const {
    folder.put("game/rules.lua",
               "events.on('join', function(player) print('" + word + "', player.name) end)");
  }
  [[nodiscard]] Words with_game(Words flags) const {
    flags.insert(flags.end(), {"--game", folder.path("game")});
    return flags;
  }
  [[nodiscard]] static bool logs(const RunningServer& server, const std::string& words) {
    return eventually([&] { return server.process.err().find(words) != std::string::npos; });
  }
  [[nodiscard]] std::vector<std::string> files_in(const std::string& name) const {
    std::vector<std::string> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path(name)))
      files.push_back(entry.path());
    return files;
  }

  TemporaryFolder folder;
};

TEST_F(OwnGame, WatchReportsABadEditAndRestartsTheMatchWithItsPlayersAfterAGoodOne) {
  const RunningServer server(with_game({"--watch"}));
  Process bot = server.client({"--json"});
  ASSERT_TRUE(logs(server, "first bot-1"));
  ASSERT_TRUE(bots_play(server, 1));

  folder.put("game/rules.lua", "\nlocal = 1");
  ASSERT_TRUE(logs(server, "was not reloaded, and the old one goes on:\nrules.lua:2:"));
  EXPECT_TRUE(eventually([&] {
    Process table = server.client({"stats"});
    return table.exit_code() == 0 && table.out().find(" failed: rules.lua:2:") != std::string::npos;
  }));
  greet_with("second");
  ASSERT_TRUE(logs(server, "second bot-1"));
  EXPECT_TRUE(server.reaches("volley_sessions_absent", 0));
  bot.signal(SIGINT);
  EXPECT_EQ(bot.exit_code(), 0) << bot.err();
  EXPECT_EQ(boost::json::parse(bot.out()).at("reconnections"), 0);
}

TEST_F(OwnGame, SighupReachesNewRoomsAndLeavesRunningOnesAlone) {
  const RunningServer server(with_game({}));
  const Process early = server.client({"--room", "old"});
  ASSERT_TRUE(logs(server, R"(room "old" printed "first bot-1")"));
  greet_with("second");
  server.process.signal(SIGHUP);
  ASSERT_TRUE(logs(server, "reloaded, for new rooms"));

  const Process late = server.client({"--room", "new"});
  const Process later = server.client({"--room", "old", "--bots", "2"});
  EXPECT_TRUE(logs(server, R"(room "new" printed "second bot-1")"));
  EXPECT_TRUE(logs(server, R"(room "old" printed "first bot-2")"));
}

TEST_F(OwnGame, FailingScriptIsLoggedWithItsTracebackAndCountedAndItsClientIsTold) {
  folder.put("game/rules.lua",
             "local function fail(player)\n  return player.nothing.there\nend\n"
             "events.on('join', function(player)\n  fail(player)\nend)");
  const RunningServer server(with_game({}));
  Process bot = server.client({});
  EXPECT_EQ(bot.exit_code(), 1);
  EXPECT_THAT(bot.err(), HasSubstr("the game's script failed"));
  EXPECT_TRUE(logs(server,
                   "rules.lua:2: attempt to index a nil value (field 'nothing')\n"
                   "  at rules.lua:2, in the function from line 1\n  at rules.lua:5,"));
  EXPECT_TRUE(server.reaches("volley_script_failures_total", 1));
}

TEST_F(OwnGame, ResultGoesToTheClientsTheLogAndAFileOnce) {
  folder.put(
      "game/rules.lua",
      "events.on('tick', function() if #world.players() == 2 then game.finish({ n = 7 }) end end)");
  const RunningServer server(with_game({"--results", folder.path("results")}));
  Process bots = server.client({"--bots", "2", "--json"});
  ASSERT_EQ(bots.exit_code(), 0) << bots.err();
  EXPECT_THAT(bots.out(), HasSubstr(R"("finished":2)"));
  ASSERT_TRUE(eventually([&] {
    return files_in("results").size() == 1 && files_in("results")[0].ends_with(".json");
  }));
  EXPECT_EQ(boost::json::parse(read_file(files_in("results")[0])).at_pointer("/result/n"), 7);
  ASSERT_TRUE(logs(server, "finished with"));
  const std::string log = server.process.err();
  EXPECT_EQ(log.find("finished with"), log.rfind("finished with"));
}

TEST_F(OwnGame, ReplayOfAServerThatWasKilledRunsUpToTheCut) {
  Process server(VOLLEY_SERVER, with_game({"--record", folder.path("replays"), "--port", "0",
                                           "--http-port", "0"}));
  ASSERT_TRUE(eventually([&] { return server.err().find("tokens name") != std::string::npos; }));
  const std::string log = server.err();
  const std::size_t url = log.find("http://");
  const Process bots(VOLLEY_CLIENT,
                     {"--bots", "4", "--server", log.substr(url, log.find('\n', url) - url)});
  ASSERT_TRUE(eventually([&] {
    return !files_in("replays").empty() &&
           std::filesystem::file_size(files_in("replays")[0]) > 10'000;
  }));
  server.signal(SIGKILL);
  ASSERT_EQ(server.exit_code(), 128 + SIGKILL);

  Process replay(VOLLEY_SERVER, {"replay", files_in("replays")[0]});
  EXPECT_EQ(replay.exit_code(), 0) << replay.err();
  EXPECT_THAT(
      replay.out(),
      testing::EndsWith("the file was cut short there\nconfirmed: every tick is the same\n"));
}

TEST_F(OwnGame, RecordingThatTheDiskRefusesIsReportedAndPlayGoesOn) {
  const RunningServer server(with_game({"--record", folder.path("replays")}));
  std::filesystem::remove(folder.path("replays"));
  Process bot = server.client({});
  EXPECT_TRUE(server.reaches("volley_recordings_lost_total", 1));
  EXPECT_TRUE(logs(server, "is given up, and play goes on: No such file or directory"));
  EXPECT_TRUE(bot.running());
}

TEST_F(OwnGame, UnusableFolderOrReplayIsBadUsage) {
  const std::string file = folder.path("game/rules.lua");
  for (const auto& [flags, words] : std::vector<std::pair<Words, std::string>>{
           {{"--port", "0", "--http-port", "0", "--record", file + "/below"},
            "cannot write there: Not a directory"},
           {{"replay", file}, "this is no Volley replay"},
           {{"replay", file + "s"}, "cannot be read"}}) {
    Process server(VOLLEY_SERVER, flags);
    EXPECT_EQ(server.exit_code(), 2);
    EXPECT_THAT(server.err(), HasSubstr(words));
  }
}

TEST(Scripts, DoNotRunWithoutTheTimerThatLimitsThem) {
  Process check("/bin/bash", {"-c", R"(ulimit -i 0 && exec "$0" check horde)", VOLLEY_SERVER});
  EXPECT_EQ(check.exit_code(), 2);
  EXPECT_THAT(check.err(),
              testing::HasSubstr("cannot make the timer that limits the scripts' time"));
}

}  // namespace
}  // namespace volley::test

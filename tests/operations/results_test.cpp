// A result is never lost in silence, whatever the disk does and however the real server stops.
#include <csignal>

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "server/results/writer.hpp"
#include "tests/operations/backend.hpp"
#include "tests/support/captured_log.hpp"

namespace volley::test {
namespace {

class StoredResults : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(player.connects()); }

  [[nodiscard]] std::string game() const {
    folder.put("game/game.toml", read_file(VOLLEY_SOURCE_DIR "/server/games/starter/game.toml"));
    folder.put("game/rules.lua", R"(
      local why
      events.on("closing", function(reason)
        while game.settings.hangs do ("x"):rep(1e6):upper() end
        why = reason
      end)
      events.on("leave", function() game.finish(why) end)
      events.on("message", function(_, _, size) game.finish(("x"):rep(size)) end))");
    return folder.path("game");
  }

  /// The text of the one file under --results, once there is one.
  [[nodiscard]] std::string stored() const {
    std::string text;
    EXPECT_TRUE(eventually([&] {
      for (const auto& entry : std::filesystem::directory_iterator(results)) {
        if (entry.path().extension() == ".json") text = read_file(entry.path());
      }
      return !text.empty();
    }));
    return text;
  }

  TemporaryFolder folder;
  std::string results = folder.path("results");
  Backend backend{{"--game", game(), "--results", results, "--record", folder.path("replays")}};
  Process& process = backend.server.process;
  UdpPlayer player{backend.token_for(R"({"room": "r"})")};
};

TEST_F(StoredResults, RoomThatABackendClosesHasOne) {
  ASSERT_EQ(backend.call("DELETE /v1/rooms/r").status, 200);
  EXPECT_EQ(player.ending(), client::Ending::room_closed);
  EXPECT_EQ(player.client().result(), R"("closed")");
  EXPECT_THAT(stored(), testing::HasSubstr(R"("result":"closed")"));
}

TEST_F(StoredResults, DrainThatTimesOutLeavesOne) {
  ASSERT_EQ(backend.call("POST /v1/drain", R"({"timeout_seconds": 0})").status, 202);
  EXPECT_EQ(player.ending(), client::Ending::server_shut_down);
  EXPECT_EQ(process.exit_code(), 0);
  EXPECT_THAT(stored(), testing::HasSubstr(R"("result":"shutdown")"));
}

TEST_F(StoredResults, SigintLeavesOne) {
  process.signal(SIGINT);
  EXPECT_EQ(process.exit_code(), 0);
  EXPECT_THAT(stored(), testing::HasSubstr(R"("result":"shutdown")"));
}

TEST_F(StoredResults, OneIsWrittenWhileTheReplaysDiskIsStuck) {
  std::filesystem::path replay;
  ASSERT_TRUE(
      player.play_until([&] { return !std::filesystem::is_empty(folder.path("replays")); }));
  replay = std::filesystem::directory_iterator(folder.path("replays"))->path();
  // Opening it blocks until something reads.
  ASSERT_EQ(mkfifo(folder.path("stuck").c_str(), S_IRWXU), 0);
  std::filesystem::rename(folder.path("stuck"), replay);
  ASSERT_TRUE(player.send("finish", "3"));
  EXPECT_EQ(player.ending(), client::Ending::match_over);
  EXPECT_THAT(stored(), testing::HasSubstr(R"("result":"xxx")"));
}

TEST_F(StoredResults, OneIsTriedAgainUntilTheDiskTakesIt) {
  std::filesystem::remove(results);
  ASSERT_TRUE(player.send("finish", "3"));
  ASSERT_EQ(player.ending(), client::Ending::match_over);
  ASSERT_TRUE(backend.logs("and will keep trying: No such file or directory"));
  EXPECT_EQ(backend.server.metric("volley_results_waiting"), 1);
  std::filesystem::create_directory(results);
  EXPECT_THAT(stored(), testing::HasSubstr(R"("result":"xxx")"));
  EXPECT_TRUE(backend.server.reaches("volley_results_waiting", 0));
}

TEST_F(StoredResults, OneThatIsUnwrittenAtTheExitIsLoggedWholeAndTheCodeIs1) {
  std::filesystem::remove(results);
  ASSERT_TRUE(player.send("finish", "65534"));
  ASSERT_EQ(player.ending(), client::Ending::match_over);
  process.signal(SIGINT);
  backend.server.expected_exit_code = 1;
  EXPECT_EQ(process.exit_code(), 1);
  const std::string log = process.err();
  const std::string last_copy = log.substr(std::min(log.find("was not written: "), log.size()));
  EXPECT_TRUE(last_copy.find(R"("result":")" + std::string(65534, 'x') + "\"}\n") !=
              std::string::npos);
}

TEST_F(StoredResults, SecondSignalLeavesTimeToLogOneHoweverSlowlyOtherRoomsClose) {
  std::filesystem::remove(results);
  ASSERT_TRUE(player.send("finish", "3"));
  ASSERT_EQ(player.ending(), client::Ending::match_over);
  for (int room = 0; room < 40; ++room)
    ASSERT_EQ(backend.call("POST /v1/rooms", R"({"settings": {"hangs": true}})").status, 201);
  process.signal(SIGINT);
  ASSERT_TRUE(backend.logs("took more than 250 ms"));
  process.signal(SIGINT);
  backend.server.expected_exit_code = 1;
  EXPECT_EQ(process.exit_code(), 1);
  EXPECT_THAT(process.err(), testing::ContainsRegex(R"(was not written: .*"result":"xxx")"));
  EXPECT_THAT(process.err(), testing::HasSubstr("a worker has not stopped in time"));
}

TEST(ResultWriter, FileThatTheDiskRefusesHoldsUpNoOtherAndManyOfThemStopNewMatches) {
  const TemporaryFolder folder;
  const CapturedLog log;
  results::Writer writer(folder.path());
  for (int file = 0; file < 255; ++file)
    writer.write_result("later/" + std::to_string(file), "r", "late");
  writer.write_result("now", "r", "in time");
  ASSERT_TRUE(eventually([&] { return writer.waiting() == 255; }));
  EXPECT_EQ(read_file(folder.path("now.json")), "in time");
  EXPECT_FALSE(writer.is_backed_up());
  writer.write_result("later/255", "r", "late");
  EXPECT_TRUE(writer.is_backed_up());
  std::filesystem::create_directory(folder.path("later"));
  EXPECT_TRUE(writer.close(std::chrono::minutes(1)));
  EXPECT_EQ(read_file(folder.path("later/255.json")), "late");
}

}  // namespace
}  // namespace volley::test

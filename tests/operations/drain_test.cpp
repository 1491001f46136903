// Signals and POST /v1/drain. Where a timeout is a day, an exit shows that it was not waited for.
#include <csignal>
#include <thread>

#include <gmock/gmock.h>

#include "server/cli/forced_exit.hpp"
#include "tests/operations/backend.hpp"

namespace volley::test {
namespace {

class Draining : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(player.connects()); }

  [[nodiscard]] bool player_is_warned() {
    return player.play_until([this] { return player.client().drain_seconds().has_value(); });
  }

  Backend backend{{"--drain-timeout", "86400", "--workers", "2"}};
  Process& process = backend.server.process;
  UdpPlayer player{backend.token_for(R"({"room": "r", "player": "p"})")};
};

TEST_F(Draining, SigtermLetsPlayersStayAndComeBackAndExitsWhenTheLastHasLeft) {
  process.signal(SIGTERM);
  ASSERT_TRUE(player_is_warned());
  EXPECT_EQ(backend.call("GET /readyz").text("error"), "draining");
  EXPECT_EQ(backend.call("GET /healthz").status, 200);
  EXPECT_EQ(backend.call("POST /v1/join", R"({"room": "r"})").text("error"), "draining");
  EXPECT_EQ(backend.call("POST /v1/rooms").text("error"), "draining");
  EXPECT_EQ(backend.server.metric("volley_draining"), 1);
  EXPECT_EQ(backend.server.metric(R"(volley_joins_refused_total{reason="draining"})"), 2);

  UdpPlayer again(backend.token_for(R"({"room": "r", "player": "p"})"));
  ASSERT_TRUE(again.connects());
  EXPECT_TRUE(again.play_until([&] { return again.client().drain_seconds().has_value(); }));
  again.leave();
  EXPECT_EQ(process.exit_code(), 0);
}

TEST_F(Draining, SecondSignalEndsItAtOnce) {
  process.signal(SIGTERM);
  ASSERT_TRUE(player_is_warned());
  process.signal(SIGTERM);
  EXPECT_EQ(player.ending(), client::Ending::server_shut_down);
  EXPECT_EQ(process.exit_code(), 0);
}

TEST(ForcedExit, EndsAProcessThatNeverExitsByItself) {
  const auto hang_under_signals = [] {
    cli::force_exit_after_next_signal(std::chrono::seconds(1));
    // Further signals must not put the exit off.
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(100))) std::raise(SIGINT);
  };
  EXPECT_EXIT(hang_under_signals(), testing::ExitedWithCode(1), "");
}

TEST_F(Draining, SigintDoesNotDrain) {
  process.signal(SIGINT);
  EXPECT_EQ(player.ending(), client::Ending::server_shut_down);
  EXPECT_EQ(process.exit_code(), 0);
}

TEST_F(Draining, RouteIsNotReadyAtOnceAndItsTimeoutEndsTheMatch) {
  const Reply begun = backend.call("POST /v1/drain");
  EXPECT_EQ(begun.status, 202);
  EXPECT_EQ(begun.body.at("seconds_left"), 86400);
  EXPECT_EQ(backend.call("GET /readyz").status, 503);
  // As from a preStop hook, which the kubelet's signal follows.
  process.signal(SIGTERM);
  ASSERT_TRUE(player_is_warned());

  EXPECT_EQ(backend.call("POST /v1/drain", R"({"timeout_seconds": 1})").status, 202);
  EXPECT_EQ(player.ending(), client::Ending::server_shut_down);
  EXPECT_EQ(process.exit_code(), 0);
}

TEST(DrainedMatch, PlaysToTheEndThatItsSettingsGiveIt) {
  const TemporaryFolder game;
  game.put("game.toml", read_file(VOLLEY_SOURCE_DIR "/server/games/starter/game.toml"));
  game.put("rules.lua", "events.on('message', function() game.finish(game.settings) end)");
  Backend backend({"--drain-timeout", "86400", "--offer-game", game.path()});
  const std::string room = R"({"name": "r", "game": "starter", "settings": {"goal": 5}})";
  ASSERT_EQ(backend.call("POST /v1/rooms", room).status, 201);
  UdpPlayer player(backend.token_for(R"({"room": "r"})"));
  ASSERT_TRUE(player.connects());
  backend.server.process.signal(SIGTERM);
  ASSERT_TRUE(player.play_until([&] { return player.client().drain_seconds().has_value(); }));
  ASSERT_TRUE(player.sees_room_go_on());

  ASSERT_TRUE(player.send("finish", "true"));
  EXPECT_EQ(player.ending(), client::Ending::match_over);
  EXPECT_EQ(player.client().result(), R"({"goal":5})");
  EXPECT_EQ(backend.server.process.exit_code(), 0);
}

TEST(EmptyServer, WaitsForNeitherTokensNorRoomsNorConnections) {
  Backend backend({"--drain-timeout", "86400"});
  std::ignore = backend.token_for("");
  ASSERT_EQ(backend.call("POST /v1/rooms", R"({"wait_seconds": 3600})").status, 201);
  const RawSocket idle(RawSocket::Kind::tcp, backend.server.http);
  backend.server.process.signal(SIGTERM);
  EXPECT_EQ(backend.server.process.exit_code(), 0);
  EXPECT_EQ(idle.await_answer(""), "") << "it would have been told of its timeout";
}

}  // namespace
}  // namespace volley::test

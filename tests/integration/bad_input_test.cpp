// Mistakes on the command line, and servers that are full, absent or being sent junk.
#include <csignal>

#include <gmock/gmock.h>

#include "protocol/link/token.hpp"
#include "protocol/platform/address_text.hpp"
#include "server/sim/random.hpp"
#include "tests/integration/bots.hpp"
#include "tests/integration/running_server.hpp"

namespace volley::test {
namespace {

using testing::HasSubstr;

void expect_one_line(Process&& process, int exit_code, const std::string& words) {
  EXPECT_EQ(process.exit_code(), exit_code) << words;
  EXPECT_THAT(process.err(), HasSubstr(words));
  EXPECT_EQ(std::ranges::count(process.err(), '\n'), 1) << process.err();
}

TEST(BadInput, WrongServerFlagIsOneLineAndExitCodeTwo) {
  const std::vector<std::pair<Words, std::string>> cases{
      {{"--prot", "1"}, R"(unknown argument "--prot")"},
      {{"--port", "70000"}, R"(--port: cannot be "70000"; use a whole number from 0 to 65535)"},
      {{"--port", "-1"}, "--port"},
      {{"--http-port"}, "--http-port"},
      {{"--bind", "localhost"}, "use an IP address"},
      {{"--public-address", "127.0.0.1"}, "IP:PORT"},
      {{"--log-level", "loud"}, "debug"},
      {{"--key-file", "/absent"}, "--key-file /absent: cannot be read"},
      {{"--game", "skirmsh"}, R"(did you mean "skirmish"?)"},
      {{"check"}, "game is required"},
      {{"--workers", "0"}, "from 1 to 256, or auto"},
      {{"--workers", "2", "--port", "65535"}, "2 workers need as many ports in a row"},
      {{"--public-address", "127.0.0.1:1,127.0.0.1:2"}, "once for each of 1 workers"},
      {{"--max-tick-load", "101"}, "from 0 to 100"},
      {{"--drain-timeout", "-1"}, "--drain-timeout"},
      {{"--offer-game", "skirmish"}, R"(a game called "skirmish" already)"},
      {{"token"}, "--room is required"},
      {{"token", "--room", "r"}, "--key-file"},
      {{"token", "--room", "a\tb"}, "control characters"},
  };
  for (const auto& [flags, words] : cases) expect_one_line({VOLLEY_SERVER, flags}, 2, words);
  expect_one_line({VOLLEY_SERVER, {}, {"VOLLEY_HTTP_PORT=x"}}, 2, "--http-port");
  expect_one_line({VOLLEY_SERVER, {}, {"AGONES_SDK_HTTP_PORT=x"}}, 2, "AGONES_SDK_HTTP_PORT");
}

TEST(BadInput, WrongClientFlagIsOneLineAndExitCodeTwo) {
  const std::vector<std::pair<Words, std::string>> cases{
      {{"--bots", "1001"}, "from 1 to 1000"},     {{"--loss", "101"}, "from 0 to 100"},
      {{"--latency", "-1"}, "--latency"},         {{"--bots", "0"}, "from 1 to 1000"},
      {{"--seconds", "-1"}, "--seconds"},         {{"--seconds", "nan"}, "--seconds"},
      {{"--room", "a\tb"}, "control characters"}, {{"--server", "https://127.0.0.1"}, "http://"},
  };
  for (const auto& [flags, words] : cases) expect_one_line({VOLLEY_CLIENT, flags}, 2, words);
}

TEST(BadInput, MistakeInAGameStopsBothCheckAndServe) {
  const TemporaryFolder folder;
  std::string text = read_file(VOLLEY_SOURCE_DIR "/server/games/skirmish/game.toml");
  text.replace(text.find("height"), 6, "heigth");
  const std::string line =
      folder.write("game.toml", text) + R"(:8: arena.heigth: unknown key; did you mean "height"?)";
  expect_one_line({VOLLEY_SERVER, {"check", folder.path()}}, 2, line);
  expect_one_line({VOLLEY_SERVER, {"--game", folder.path()}}, 2, line);

  Process good(VOLLEY_SERVER, {"check", "skirmish"});
  EXPECT_EQ(good.exit_code(), 0);
  EXPECT_THAT(
      good.out(),
      HasSubstr("keeps up to 125 bullets alive\n    warning: over pools.session.hard_cap = 80"));
}

TEST(BadInput, PortInUseNamesThePortAndItsFlag) {
  const RunningServer first;
  expect_one_line({VOLLEY_SERVER, {"--port", std::to_string(first.udp.port), "--http-port", "0"}},
                  1, platform::to_string(first.udp) + " (--port): Address already in use");
  expect_one_line({VOLLEY_SERVER, {"--port", "0", "--http-port", std::to_string(first.http.port)}},
                  1, "choose another port with --http-port");
}

TEST(BadInput, ClientSaysThatTheRoomIsFull) {
  const RunningServer server;
  const Process bots = server.client({"--bots", "8", "--room", "busy"});
  ASSERT_TRUE(server.reaches("volley_sessions", 8));
  expect_one_line(server.client({"--room", "busy"}), 1, R"(room "busy" is full)");
}

TEST(BadInput, ClientSaysThatTheServerIsFrozenOrGone) {
  RunningServer server;
  // A worker that is stopped before its first tick has no schedule to fall behind.
  ASSERT_TRUE(eventually([&] { return server.metric("volley_ticks_total") > 0; }));
  server.process.signal(SIGSTOP);
  expect_one_line(server.client({"--bots", "1000"}), 1, "no answer");
  server.process.signal(SIGCONT);
  EXPECT_TRUE(
      eventually([&] { return server.process.err().find("fell behind") != std::string::npos; }));
  server.process.signal(SIGTERM);
  ASSERT_EQ(server.process.exit_code(), 0);
  expect_one_line(server.client({}), 1, "cannot reach http://" + platform::to_string(server.http));
  expect_one_line(server.client({"health"}), 1, "cannot reach");
}

TEST(BadInput, ClientSaysThatTheTokensAddressDoesNotAnswer) {
  const RunningServer stranger;
  const RunningServer server({"--public-address", platform::to_string(stranger.udp)});
  expect_one_line(server.client({}), 1,
                  "no answer over UDP from " + platform::to_string(stranger.udp));
}

TEST(BadInput, JunkDatagramsAreCountedAndPlayGoesOn) {
  const RunningServer server;
  Process bots = server.client({"--bots", "2"});
  ASSERT_TRUE(bots_play(server, 2));

  const auto dropped = [&] {
    double sum = 0;
    for (const std::string reason :
         {"malformed", "wrong_protocol", "unknown_address", "receive_buffer_full"}) {
      sum += server.metric("volley_udp_dropped_total{reason=\"" + reason + "\"}");
    }
    return static_cast<std::size_t>(sum);
  };
  const RawSocket stranger(RawSocket::Kind::udp, server.udp);
  sim::Random random{1};
  for (std::size_t size = 0; size <= 1400; ++size) {
    std::vector<std::uint8_t> junk(size == 1400 ? 60'000 : size);
    for (auto& byte : junk) byte = static_cast<std::uint8_t>(random.next());
    stranger.send(junk);
    // In batches that the socket holds. An overflow would drop and count the bots' datagrams too.
    if (size % 140 == 0) {
      ASSERT_TRUE(eventually([&] { return dropped() == size + 1; }));
    }
  }
  EXPECT_FALSE(stranger.has_input());
  bots.signal(SIGTERM);
  EXPECT_EQ(bots.exit_code(), 0) << bots.err();
}

TEST(Check, DrawsEachWallAndPlacedThingAndSaysIfItCannotWrite) {
  const TemporaryFolder folder;
  ASSERT_EQ(
      Process(VOLLEY_SERVER, {"check", "dungeon", "--picture", folder.path("map.svg")}).exit_code(),
      0);
  const std::string picture = read_file(folder.path("map.svg"));
  for (const char* part :
       {R"(y="0" fill="#2f3a52" width="32" height="224" class="wall")",
        R"(width="160" height="192" class="low wall")", R"(class="player spawn")", ">crate</text>"})
    EXPECT_THAT(picture, testing::HasSubstr(part));

  Process refused(VOLLEY_SERVER, {"check", "dungeon", "--picture", folder.path("lost/map.svg")});
  EXPECT_EQ(refused.exit_code(), 2);
  EXPECT_THAT(refused.err(), testing::HasSubstr("map.svg: No such file or directory"));
}

}  // namespace
}  // namespace volley::test

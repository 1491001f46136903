// Neither a reader that stops nor a client that provokes lines can do harm through the log.
#include <csignal>
#include <list>
#include <sstream>

#include <boost/json/parse.hpp>
#include <fcntl.h>
#include <gmock/gmock.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "protocol/platform/address_text.hpp"
#include "server/cli/log_format.hpp"
#include "server/cli/log_quota.hpp"
#include "server/cli/logging.hpp"
#include "server/host/threads/clock.hpp"
#include "tests/operations/backend.hpp"
#include "tests/operations/log_pipe.hpp"
#include "tests/support/match.hpp"

namespace volley::test {
namespace {

using cli::LogFormat;
using cli::LogQuota;

TEST(LogQuota, FloodOfOneTopicIsCountedAndCostsNoOtherALine) {
  LogQuota quota;
  std::size_t admitted = 0;
  for (int line = 0; line < 2000; ++line) {
    admitted += quota.admit(spdlog::level::info, "session " + std::to_string(line)) ? 1 : 0;
  }
  EXPECT_EQ(admitted, LogQuota::max_lines);
  EXPECT_TRUE(quota.admit(spdlog::level::info, "draining"));
  EXPECT_TRUE(quota.admit(spdlog::level::err, "session 1"));

  const auto excesses = quota.renew();
  ASSERT_EQ(excesses.size(), 1U);
  EXPECT_EQ(excesses[0].topic, LogQuota::Topic(spdlog::level::info, "session"));
  EXPECT_EQ(excesses[0].lines, 2000 - admitted);
  EXPECT_TRUE(quota.admit(spdlog::level::info, "session 1"));
  EXPECT_TRUE(quota.renew().empty());
  EXPECT_EQ(quota.lines_ever_left_out(), 2000 - admitted);
}

TEST(LogQuota, LongLinesUseItUpSooner) {
  LogQuota quota;
  const std::string line = "room " + std::string(LogQuota::max_bytes / 2, 'x');
  EXPECT_TRUE(quota.admit(spdlog::level::info, line));
  EXPECT_TRUE(quota.admit(spdlog::level::info, line));
  EXPECT_FALSE(quota.admit(spdlog::level::info, line));
}

TEST(LogQuota, ResultsHaveAnAllowanceThatNoOtherLineUses) {
  LogQuota quota;
  while (quota.admit(spdlog::level::info, R"(room "loud" printed "x")")) continue;
  const std::string result = R"(room "quiet" finished with )" + std::string(64 << 10, 'x');
  for (int room = 0; room < 200; ++room)
    ASSERT_TRUE(quota.admit(spdlog::level::info, result, true));
}

std::string entry_of(LogFormat format, std::string_view message) {
  const spdlog::log_clock::time_point time(std::chrono::milliseconds(86'400'007));
  return cli::log_entry(format, time, spdlog::level::warn, message);
}

TEST(LogEntry, MessageCanNeitherForgeAnEntryNorSteerATerminal) {
  const std::string message = "é\n1970-01-02T00:00:00.007Z info drained\r\x1b[2J";
  EXPECT_EQ(entry_of(LogFormat::text, message),
            "1970-01-02T00:00:00.007Z warning é\n 1970-01-02T00:00:00.007Z info drained"
            "\\x0d\\x1b[2J\n");
  const std::string json = entry_of(LogFormat::json, message);
  EXPECT_EQ(json.find('\n'), json.size() - 1);
  EXPECT_EQ(boost::json::parse(json).at("message").as_string(), message);
}

TEST(LogEntry, HugeMessageIsCutBetweenCharacters) {
  const std::string start(cli::max_log_message_bytes - 1, 'x');
  const std::string json = entry_of(LogFormat::json, start + "é and more");
  EXPECT_EQ(boost::json::parse(json).at("message").as_string(), start + "...");
}

void join_and_leave(const link::Address& server, const link::Key& key, int count) {
  std::list<UdpPlayer> players;
  for (int made = 0; made < count; ++made) {
    const std::uint64_t now = host::real_time().unix_seconds;
    const link::UserData ticket =
        link::write_ticket({.room = link::to_hex(link::random_bytes<8>()), .player = "player"});
    players.emplace_back(link::to_base64(link::write_token(link::seal_token(
        link::new_private_token(server, ticket), key, now, now + link::token_lifetime_seconds))));
  }
  EXPECT_TRUE(eventually([&] {
    for (UdpPlayer& player : players) player.poll();
    return std::ranges::all_of(players, &UdpPlayer::is_playing);
  }));
  for (UdpPlayer& player : players) player.leave();
}

std::size_t count_words(const std::string& text, const std::string& word) {
  std::istringstream words(text);
  return std::count(std::istream_iterator<std::string>(words), {}, word);
}

// The server's logging in this process, with standard error going into a pipe that is full.
class SimulatedStalledLog : public testing::Test {
 protected:
  SimulatedStalledLog() {
    pipe.fill();
    const int end = open(pipe.path().c_str(), O_WRONLY | O_CLOEXEC);
    if (end < 0) throw std::runtime_error("cannot open the pipe");
    dup2(end, STDERR_FILENO);
    close(end);
  }
  ~SimulatedStalledLog() override {
    pipe.close();
    logging.reset();
    spdlog::set_default_logger(previous_logger_);
    dup2(standard_error_, STDERR_FILENO);
    close(standard_error_);
    std::signal(SIGPIPE, previous_action_);
  }

  /// Each join logs a line from inside a tick.
  static void expect_every_snapshot_while_players_join() {
    Match match;
    const Match::Member& ada = match.join({.room = "room", .name = "Ada"});
    const std::uint64_t before = ada.replica().snapshots();
    for (int second = 0; second < 4; ++second) {
      const Match::Member& newcomer = match.add_bot();
      match.run(60);
      EXPECT_TRUE(newcomer.client.playing());
    }
    EXPECT_EQ(ada.replica().snapshots() - before, 120U);
  }

  LogPipe pipe;
  std::optional<cli::Logging> logging;

 private:
  std::shared_ptr<spdlog::logger> previous_logger_ = spdlog::default_logger();
  int standard_error_ = dup(STDERR_FILENO);
  void (*previous_action_)(int) = std::signal(SIGPIPE, SIG_IGN);  // As in the server.
};

TEST_F(SimulatedStalledLog, CostsPlayersNoSnapshotAndTheReaderThenGetsItsLines) {
  logging.emplace("info", false);
  expect_every_snapshot_while_players_join();
  EXPECT_TRUE(pipe.reads("session 5 joined"));
  EXPECT_THAT(pipe.text(), testing::HasSubstr("Ada"));
}

TEST_F(SimulatedStalledLog, ReaderThatGoesAwayCostsPlayersNoSnapshot) {
  logging.emplace("info", false);
  pipe.close();
  expect_every_snapshot_while_players_join();
}

TEST_F(SimulatedStalledLog, TopicThatWasLeftOutIsLoggedAgainInTheNextPeriod) {
  logging.emplace("info", false, 20ms);
  while (logging->lines_left_out() == 0) spdlog::info("session joined");
  ASSERT_TRUE(pipe.reads(R"(left out 1 lines that start with "session")"));
  spdlog::info("session of Ada joined");
  EXPECT_TRUE(pipe.reads("Ada"));
}

// A real server whose log goes into a pipe, which is full once the server has started.
class StalledLog : public testing::Test {
 protected:
  void start(Words environment = {}) {
    server.emplace("sh",
                   Words{"-c", R"(exec "$0" --port 0 --http-port 0 --max-tick-load 0 2>"$1")",
                         server_program(), pipe.path()},
                   std::move(environment));
    ASSERT_TRUE(pipe.reads("tokens name"));
    url = client::Url::parse(platform::to_string(address_after(pipe.text(), "http://"))).value();
    pipe.fill();
  }

  [[nodiscard]] client::HttpResult fetch(const client::HttpRequest& request) const {
    return client::HttpClient(url).fetch(request);
  }
  [[nodiscard]] std::string token_for(const std::string& body) const {
    return std::string(boost::json::parse(fetch({"/v1/join", body}).body).at("token").as_string());
  }

  LogPipe pipe;
  std::optional<Process> server;
  client::Url url;
};

TEST_F(StalledLog, HoldsUpNeitherPlayNorHttpAndTheReaderThenGetsItsLines) {
  start();
  UdpPlayer player(token_for(R"({"name": "Ada"})"));
  ASSERT_TRUE(player.connects());
  EXPECT_TRUE(player.sees_room_go_on([&] { EXPECT_EQ(fetch({"/metrics"}).status, 200U); }));
  EXPECT_TRUE(pipe.reads("Ada"));
  server->signal(SIGINT);
  EXPECT_EQ(server->exit_code(), 0);
  EXPECT_TRUE(pipe.reads("stopping on SIGINT"));
}

// The quota is not renewed while the pipe is full, so joins at any pace use it up.
TEST_F(StalledLog, FloodOfJoinsAndLeavesIsLeftOutAndCounted) {
  const TemporaryFolder folder;
  const link::Key key = link::random_key();
  start({"VOLLEY_KEY_FILE=" + folder.write("key", link::to_hex(key))});
  ASSERT_TRUE(eventually([&] {
    join_and_leave(address_after(pipe.text(), "udp://"), key, 50);
    return fetch({"/metrics"}).body.find("\nvolley_log_lines_left_out_total 0") ==
           std::string::npos;
  }));
  ASSERT_TRUE(pipe.reads("joined"));
  server->signal(SIGINT);
  EXPECT_TRUE(pipe.reads(R"(lines that start with "session")"));
  EXPECT_TRUE(pipe.reads("stopping on SIGINT"));
  EXPECT_EQ(server->exit_code(), 0);
  const std::string period = pipe.text().substr(0, pipe.text().find("left out"));
  EXPECT_EQ(count_words(period, "session"), LogQuota::max_lines);
}

TEST_F(StalledLog, DoesNotKeepTheServerFromExiting) {
  start();
  server->signal(SIGTERM);
  EXPECT_EQ(server->exit_code(), 0);
}

TEST_F(StalledLog, ReaderThatGoesAwayStopsNothing) {
  start();
  pipe.close();
  UdpPlayer player(token_for("{}"));
  ASSERT_TRUE(player.connects());
  EXPECT_TRUE(player.sees_room_go_on());
  server->signal(SIGINT);
  EXPECT_EQ(server->exit_code(), 0);
}

}  // namespace
}  // namespace volley::test

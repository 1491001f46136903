// Neither a reader that stops nor a client that provokes lines can do harm through the log.
#include <csignal>
#include <list>
#include <sstream>

#include <boost/json/parse.hpp>
#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include "protocol/platform/address_text.hpp"
#include "server/cli/log_format.hpp"
#include "server/cli/log_quota.hpp"
#include "server/host/threads/worker_thread.hpp"
#include "tests/operations/witness.hpp"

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

TEST(LogFlood, JoinsAndLeavesAreLeftOutAndCountedAndThenLoggedAgain) {
  const TemporaryFolder folder;
  const link::Key key = link::random_key();
  const Backend backend({"--key-file", folder.write("key", link::to_hex(key))});
  const auto began = link::Time::clock::now();
  ASSERT_TRUE(eventually([&] {
    join_and_leave(backend.server.udp, key, 50);
    return backend.server.metric("volley_log_lines_left_out_total") > 0;
  }));
  std::istringstream log(backend.server.process.err());
  std::size_t lines = 0;
  for (std::string word; log >> word;) lines += word == "session" ? 1 : 0;
  const auto periods = (link::Time::clock::now() - began) / LogQuota::period + 2;
  EXPECT_LE(lines, periods * LogQuota::max_lines);

  ASSERT_TRUE(backend.logs(R"(lines that start with "session")"));
  const Witness latecomer(backend.token_for(R"({"name": "Ada"})"));
  EXPECT_TRUE(backend.logs("Ada"));
}

// A server whose log goes into a pipe, which is full once it has started.
class StalledLog : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(reads("tokens name"));
    url = client::Url::parse(platform::to_string(address_after(log, "http://"))).value();
    while (write(pipe, "\n", 1) == 1) {
    }
  }
  ~StalledLog() override { close(pipe); }

  static int open_pipe(const std::string& path) {
    mkfifo(path.c_str(), S_IRUSR | S_IWUSR);
    return open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC);
  }

  [[nodiscard]] bool reads(const std::string& words) {
    return eventually([&] {
      std::array<char, 4096> buffer{};
      for (ssize_t size = 0; (size = read(pipe, buffer.data(), buffer.size())) > 0;) {
        log.append(buffer.data(), size);
      }
      return log.find(words) != std::string::npos;
    });
  }

  [[nodiscard]] std::string token_for(const std::string& body) const {
    const client::HttpResult answer = client::HttpClient(url).fetch({"/v1/join", body});
    return std::string(boost::json::parse(answer.body).at("token").as_string());
  }

  TemporaryFolder folder;
  int pipe = open_pipe(folder.path("log"));
  Process server{"sh",
                 {"-c", R"(exec "$0" --port 0 --http-port 0 --max-tick-load 0 2>"$1")",
                  server_program(), folder.path("log")}};
  std::string log;
  client::Url url;
};

TEST_F(StalledLog, HoldsUpNeitherPlayNorHttpAndTheReaderThenGetsItsLines) {
  Witness witness(token_for(R"({"name": "Ada"})"));
  const auto scrape = [&] { EXPECT_EQ(client::HttpClient(url).fetch({"/metrics"}).status, 200U); };
  EXPECT_GE(witness.percent_kept_over(120, scrape), 99);
  EXPECT_TRUE(reads("Ada"));
  server.signal(SIGINT);
  EXPECT_EQ(server.exit_code(), 0);
  EXPECT_TRUE(reads("stopping on SIGINT"));
}

TEST_F(StalledLog, DoesNotKeepTheServerFromExiting) {
  server.signal(SIGTERM);
  EXPECT_EQ(server.exit_code(), 0);
}

TEST_F(StalledLog, ReaderThatGoesAwayStopsNothing) {
  close(std::exchange(pipe, -1));
  Witness witness(token_for("{}"));
  EXPECT_GE(witness.percent_kept_over(60, [] {}), 99);
  server.signal(SIGINT);
  EXPECT_EQ(server.exit_code(), 0);
}

}  // namespace
}  // namespace volley::test

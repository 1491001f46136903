// Verdicts and process figures, as the real server publishes them.
#include <gmock/gmock.h>

#include "tests/operations/backend.hpp"

namespace volley::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Telemetry, CappedPoolSaysWhatToRaiseInTheStatsTheMetricsAndTheTerminal) {
  const RunningServer server;
  const Process bot = server.client({"--room", "r"});
  ASSERT_TRUE(server.reaches(R"(volley_pool_verdicts{pool="player_bullets",verdict="capped"})", 1));
  const auto room = server.stats().at_pointer("/rooms/0");
  EXPECT_EQ(room.at("verdict"), "capped");
  EXPECT_EQ(room.at_pointer("/sessions/0/pool/setting"), "pools.session.hard_cap");
  EXPECT_EQ(room.at_pointer("/pools/chains/verdict"), "idle");

  Process table = server.client({"stats"});
  ASSERT_EQ(table.exit_code(), 0) << table.err();
  EXPECT_THAT(table.out(), testing::ContainsRegex("bot-1 .* [0-9]+/80 .* capped\n"));
  EXPECT_THAT(table.out(),
              testing::ContainsRegex(
                  "capped: takes are refused, .*: raise pools.session.hard_cap to [0-9]+, "
                  "pools.session.soft_cap to [0-9]+, pools.session.prewarm to [0-9]+\n"));
}

TEST(Telemetry, FocusHasOneRoomsSessionsWithTheirHistory) {
  const Backend backend;
  const Process bots = backend.bots({"--bots", "2", "--rooms", "2", "--room", "a b"});
  ASSERT_TRUE(backend.server.reaches("volley_sessions", 2));
  boost::json::value stats;
  ASSERT_TRUE(eventually([&] {
    stats = backend.call("GET /v1/stats?focus=a+b-2").body;
    return stats.at_pointer("/rooms/1/sessions/0/pool/history/active").as_array().size() >= 3 &&
           stats.at_pointer("/rooms/1/sessions/0/link/bytes_per_second").as_int64() > 0 &&
           stats.at_pointer("/history/bytes_per_client").as_array().back().as_int64() > 0;
  }));
  EXPECT_FALSE(stats.at_pointer("/rooms/0").as_object().contains("sessions"));
  EXPECT_GT(stats.at_pointer("/workers/0/tick_microseconds/p99").as_int64(), 0);
}

TEST(Telemetry, NameThatAPlayerTypesStaysText) {
  const Backend backend;
  const std::string name = R"("}\<b>{}%s)";
  UdpPlayer player(backend.token_for(R"({"name": "\"}\\<b>{}%s"})"));
  ASSERT_TRUE(player.connects());
  ASSERT_TRUE(player.play_until([&] { return backend.server.metric("volley_sessions") == 1; }));
  EXPECT_EQ(backend.server.stats().at_pointer("/rooms/0/sessions/0/name"), name.c_str());
  EXPECT_TRUE(backend.logs(R"(as "\"}\\<b>{}%s")"));
  EXPECT_THAT(backend.server.get("/metrics").body, Not(HasSubstr("<b>")));
  EXPECT_EQ(backend.call("POST /v1/join", R"({"name": "\u001b[2J"})").status, 400);
}

TEST(Telemetry, FlagLeavesOutOnlyTheSessionsSeries) {
  const RunningServer server({"--no-session-metrics"});
  const Process bot = server.client({});
  ASSERT_TRUE(server.reaches("volley_sessions", 1));
  const std::string scrape = server.get("/metrics").body;
  EXPECT_THAT(scrape, Not(HasSubstr("volley_session_pool")));
  EXPECT_THAT(scrape, HasSubstr("volley_pool_verdicts{"));
}

TEST(Telemetry, ProcessAndBuildHaveTheUsualMetrics) {
  const auto before = static_cast<double>(std::time(nullptr));
  const RunningServer server;
  EXPECT_GT(server.metric("process_cpu_seconds_total"), 0);
  EXPECT_GT(server.metric("process_resident_memory_bytes"), 1e6);
  EXPECT_GE(server.metric("process_start_time_seconds"), before);
  EXPECT_GT(server.metric("process_open_fds"), 3);
  EXPECT_GT(server.metric("process_max_fds"), server.metric("process_open_fds"));
  EXPECT_THAT(server.get("/metrics").body,
              testing::ContainsRegex(R"(volley_build_info\{version="[0-9.]+",.*\} 1)"));
}

}  // namespace
}  // namespace volley::test

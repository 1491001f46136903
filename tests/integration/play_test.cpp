// The main job: real programs, loopback UDP, and real scrapes.
#include <csignal>

#include <boost/json/parse.hpp>
#include <gmock/gmock.h>

#include "client_stub/library/session.hpp"
#include "client_stub/net/join.hpp"
#include "client_stub/net/udp_network.hpp"
#include "server/content/game_folder.hpp"
#include "tests/integration/bots.hpp"
#include "tests/integration/running_server.hpp"
#include "tests/support/match.hpp"

namespace volley::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string pool_series(const std::string& name, const std::string& more_labels = "") {
  return "volley_pool_" + name + "{pool=\"player_bullets\"" + more_labels + "}";
}

double number_at(const boost::json::value& json, std::string_view pointer) {
  return json.at_pointer(pointer).to_number<double>();
}

double sum_over_sessions(const boost::json::value& stats, std::string_view pointer) {
  double sum = 0;
  for (const auto& room : stats.at("rooms").as_array()) {
    for (const auto& session : room.at("sessions").as_array()) sum += number_at(session, pointer);
  }
  return sum;
}

TEST(Play, BotsFightTheArsenalsWavesAndEveryKindHasItsPool) {
  const RunningServer server({"--game", "arsenal"});
  EXPECT_EQ(server.metric(R"(volley_pool_active{pool="enemy:grunt"})"), 0);
  Process bots = server.client({"--bots", "8", "--json"});
  ASSERT_TRUE(bots_play(server, 8));
  ASSERT_TRUE(eventually([&] {
    return server.metric(R"(volley_pool_released_total{pool="enemy:grunt"})") > 0 &&
           server.metric(R"(volley_pool_taken_total{pool="pickup:mines"})") > 0;
  }));
  const auto stats = server.stats();
  EXPECT_EQ(number_at(stats, "/rooms/0/pools/enemy:grunt/hard_cap"), 250);
  EXPECT_EQ(number_at(stats, "/rooms/0/pools/enemy_bullets/hard_cap"), 20'000);
  EXPECT_EQ(stats.at_pointer("/rooms/0/sessions/0/team"), "crew");
  EXPECT_GE(number_at(stats, "/rooms/0/wave"), 1);

  bots.signal(SIGINT);
  EXPECT_EQ(bots.exit_code(), 0) << bots.err();
  ASSERT_TRUE(server.reaches("volley_rooms", 0));
  EXPECT_EQ(server.metric(R"(volley_pool_active{pool="enemy:grunt"})"), 0);
  EXPECT_GT(server.metric(R"(volley_pool_discarded_total{pool="enemy:grunt"})"), 0);
}

TEST(Play, BotsFightInTheBundledGameAndItsPoolsMove) {
  const RunningServer server;
  Process bots = server.client({"--bots", "8", "--json"});
  ASSERT_TRUE(bots_play(server, 8));
  ASSERT_TRUE(eventually([&] {
    const auto stats = server.stats();
    return sum_over_sessions(stats, "/kills") > 0 && sum_over_sessions(stats, "/pool/reused") > 0 &&
           sum_over_sessions(stats, "/pool/refused/hard_cap") > 0;
  }));
  const auto stats = server.stats();
  EXPECT_EQ(sum_over_sessions(stats, "/pool/active"),
            number_at(stats, "/pools/player_bullets/active"));
  EXPECT_EQ(server.metric("volley_sessions"), 8);
  EXPECT_EQ(server.metric("volley_rooms"), 1);
  EXPECT_EQ(server.metric(R"(volley_session_pool_cap{room="match-1",session="1"})"), 100);
  const double taken = server.metric(pool_series("taken_total"));

  bots.signal(SIGINT);
  ASSERT_EQ(bots.exit_code(), 0) << bots.err();
  const auto summary = boost::json::parse(bots.out());
  EXPECT_EQ(number_at(summary, "/bots"), 8);
  EXPECT_EQ(number_at(summary, "/connected"), 8);
  EXPECT_GT(number_at(summary, "/snapshots"), 0);
  EXPECT_GT(number_at(summary, "/bullets_seen"), 0);
  EXPECT_GT(number_at(summary, "/bytes_per_second"), 0);

  ASSERT_TRUE(server.reaches("volley_rooms", 0));
  EXPECT_EQ(server.metric(pool_series("active")), 0);
  EXPECT_GE(server.metric(pool_series("released_total")), taken);
  EXPECT_GT(server.metric(pool_series("refused_total", R"(,reason="hard_cap")")), 0);
  EXPECT_EQ(server.metric(pool_series("created_total")),
            server.metric(pool_series("discarded_total")));
  EXPECT_THAT(server.get("/metrics").body, Not(HasSubstr("volley_session_pool")));
}

// How much a real client sees depends on the machine's speed, so the soak counts that.
TEST(Play, BotsOnTheSimulatedClockGetEverySnapshotAndSeeEveryBullet) {
  Match match(content::load_game("skirmish", VOLLEY_SOURCE_DIR "/server/games"));
  for (int bot = 0; bot < 8; ++bot) match.join();
  for (Match::Member& member : match.members)
    member.bot.emplace(member.seat(), match.network.now().steady);
  const Match::Member& last = match.members.back();
  const std::uint64_t before = last.replica().snapshots();
  match.run(300);
  EXPECT_EQ(last.replica().snapshots() - before, 150U);
  const std::uint64_t taken = match.report().bullets.taken;
  EXPECT_GT(taken, 500U);
  for (const Match::Member& member : match.members)
    EXPECT_EQ(member.replica().bullets_seen(), taken);
}

TEST(Play, PromtoolAcceptsTheScrapeWhateverRoomsAreCalled) {
  const RunningServer server;
  const Process bots = server.client({"--bots", "2", "--room", R"(é "}\ <b>{})"});
  ASSERT_TRUE(server.reaches("volley_sessions", 2));
  const std::string scrape = server.get("/metrics").body;
  EXPECT_THAT(scrape, HasSubstr(R"(volley_session_pool_peak{room="é \"}\\ <b>{}",session="2"})"));

  const std::string unpacked = VOLLEY_SOURCE_DIR "/build/tools/promtool";  // By ./dev test.
  Process promtool(std::filesystem::exists(unpacked) ? unpacked : "promtool", {"check", "metrics"},
                   {}, scrape);
  EXPECT_EQ(promtool.exit_code(), 0) << promtool.err();
}

TEST(Play, BotsSpreadOverRoomsAndShowTheFirstOnesPools) {
  const RunningServer server({"--game", workload_folder("rooms8")});
  Process bots = server.client({"--bots", "12", "--rooms", "3", "--watch"});
  ASSERT_TRUE(bots_play(server, 12));
  Process table = server.client({"stats"});
  ASSERT_EQ(table.exit_code(), 0);
  EXPECT_THAT(table.out(), HasSubstr("room room-3: 4 of 8 players"));
  EXPECT_TRUE(eventually(
      [&] { return testing::Value(bots.out(), testing::ContainsRegex("bot-1 .* [0-9]+/80 ")); }));

  bots.signal(SIGINT);
  EXPECT_EQ(bots.exit_code(), 0) << bots.err();
  EXPECT_THAT(bots.out(), HasSubstr("12 of 12 bots connected"));
}

// Whether the bot connects in that time depends on the machine's speed, so the soak checks that.
TEST(Play, BotsStopByThemselvesWhenTheirTimeIsUp) {
  const RunningServer server;
  Process bot = server.client({"--seconds", "0.5", "--json"});
  const int exit_code = bot.exit_code();
  const auto summary = boost::json::parse(bot.out());
  EXPECT_GE(number_at(summary, "/seconds"), 0.5);
  EXPECT_EQ(exit_code, number_at(summary, "/connected") == 1 ? 0 : 1) << bot.err();
}

TEST(Play, LibraryClientMovesFiresAndSeesItsBulletAndItsIdStaysPrivate) {
  const RunningServer server({"--log-level", "debug"});
  client::HttpClient http(server.url());
  client::JoinUrl tokens(http, {"room", "Zoë", "private-id"});
  client::UdpNetwork network;
  client::Session session(network, tokens);
  const auto play_until = [&](const std::function<bool()>& condition) {
    return eventually([&] {
      session.poll(link::Time::clock::now());
      return condition();
    });
  };
  ASSERT_TRUE(play_until([&] { return session.client() != nullptr; }));

  const client::Replica& replica = *session.client()->replica();
  const Vec start = replica.players()[0].pose.position;
  const Angle inwards = Angle::degrees(start.x < replica.game().arena.size().x / 2 ? 0 : 180);
  session.set_intent({.heading = inwards, .aim = inwards, .throttle = 255, .buttons = fire_button});
  ASSERT_TRUE(play_until(
      [&] { return replica.bullets_seen() >= 10 && server.metric("volley_sessions") == 1; }));
  EXPECT_NE(replica.players()[0].pose.position.x, start.x);
  EXPECT_EQ(replica.players()[0].pose.position.y, start.y);
  EXPECT_EQ(replica.players()[0].name, "Zoë");

  const std::string published =
      server.get("/v1/stats").body + server.get("/metrics").body + server.process.err();
  EXPECT_THAT(published, HasSubstr("Zoë"));
  EXPECT_THAT(published, Not(HasSubstr("private-id")));
}

TEST(Play, ImpairedLinkShowsInTheStatsAndShotsAreConfirmed) {
  const RunningServer server;
  Process bot = server.client({"--latency", "150", "--jitter", "30", "--loss", "5", "--json"});
  ASSERT_TRUE(eventually([&] {
    const auto stats = server.stats();
    return sum_over_sessions(stats, "/link/round_trip_ms") >= 150 &&
           sum_over_sessions(stats, "/link/loss_percent") > 0 &&
           sum_over_sessions(stats, "/link/received_bytes") > 0 &&
           sum_over_sessions(stats, "/link/sent_bytes") > 10'000;
  }));
  bot.signal(SIGINT);
  ASSERT_EQ(bot.exit_code(), 0) << bot.err();
  const auto summary = boost::json::parse(bot.out());
  EXPECT_GE(number_at(summary, "/round_trip_ms"), 150);
  EXPECT_GT(number_at(summary, "/shots_confirmed"), 0);
}

TEST(Play, BotThatWasSuspendedPastItsTimeoutRegainsItsSessionThroughTheJoinUrl) {
  const RunningServer server;
  const Process bot = server.client({});
  // Only a client that has played tries to reconnect.
  ASSERT_TRUE(bots_play(server, 1));
  bot.signal(SIGSTOP);
  EXPECT_TRUE(server.reaches("volley_sessions_absent", 1));
  bot.signal(SIGCONT);
  ASSERT_TRUE(server.reaches("volley_sessions_absent", 0));
  const auto stats = server.stats();
  ASSERT_EQ(number_at(stats, "/players"), 1) << bot.err() << bot.out() << server.process.err();
  EXPECT_EQ(number_at(stats, "/rooms/0/sessions/0/id"), 1);
  EXPECT_EQ(number_at(stats, "/rooms/0/sessions/0/link/reconnections"), 1);
}

TEST(Play, ServerExitsCleanlyOnEitherSignalAndTellsItsClients) {
  for (const int signal : {SIGINT, SIGTERM}) {
    RunningServer server;
    Process bots = server.client({"--bots", "2"});
    ASSERT_TRUE(bots_play(server, 2));
    server.process.signal(signal);
    EXPECT_EQ(server.process.exit_code(), 0);
    EXPECT_EQ(bots.exit_code(), 1);
    EXPECT_EQ(bots.err(), "volley-client: the server shut down\n");
  }
}

TEST(Play, JsonLogIsOneObjectALine) {
  RunningServer server({}, {"VOLLEY_LOG_FORMAT=json"});
  const Process bots = server.client({"--room", R"("},{\)"});
  ASSERT_TRUE(server.reaches("volley_sessions", 1));
  server.process.signal(SIGTERM);
  ASSERT_EQ(server.process.exit_code(), 0);

  std::istringstream log(server.process.err());
  Words messages;
  for (std::string line; std::getline(log, line);) {
    const auto entry = boost::json::parse(line);
    EXPECT_TRUE(entry.at("time").is_string() && entry.at("level").is_string());
    messages.emplace_back(entry.at("message").as_string());
  }
  EXPECT_THAT(messages, testing::Contains(R"(session 1 joined room "\"},{\\" as "bot-1")"));
}

}  // namespace
}  // namespace volley::test

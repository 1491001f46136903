// Several workers, their addresses and late ticks, on real threads and sockets.
#include <csignal>
#include <latch>
#include <thread>

#include <gmock/gmock.h>

#include "protocol/platform/address_text.hpp"
#include "server/cli/cores.hpp"
#include "server/host/threads/dispatcher.hpp"
#include "tests/integration/bots.hpp"
#include "tests/operations/backend.hpp"
#include "tests/support/match.hpp"

namespace volley::test {
namespace {

using namespace std::chrono_literals;

bool has_ipv6_loopback() {
  return read_file("/proc/net/if_inet6").find(" lo") != std::string::npos;
}

TEST(Workers, ShareTheRoomsAndTheirFiguresAddUp) {
  const Backend backend({"--workers", "2"});
  const RunningServer& server = backend.server;
  Process bots = backend.bots({"--bots", "16"});
  ASSERT_TRUE(server.reaches("volley_sessions", 16));
  EXPECT_EQ(server.metric("volley_rooms"), 2);
  EXPECT_EQ(server.metric(R"(volley_worker_sessions{worker="0"})"), 8);
  EXPECT_EQ(server.metric(R"(volley_worker_sessions{worker="1"})"), 8);

  // All that crosses between threads, at once, for ThreadSanitizer.
  const auto is_fought_in = [&](const std::string& room) {
    return backend.call("GET /v1/picture?room=" + room).body.at("bullet_count").as_int64() > 100;
  };
  EXPECT_TRUE(eventually([&] {
    EXPECT_EQ(backend.call("POST /v1/rooms", R"({"name": "brief"})").status, 201);
    EXPECT_EQ(backend.call("DELETE /v1/rooms/brief").status, 200);
    return is_fought_in("match-1") && is_fought_in("match-2") &&
           server.metric(R"(volley_pool_verdicts{pool="player_bullets",verdict="idle"})") == 0;
  }));

  bots.signal(SIGINT);
  EXPECT_EQ(bots.exit_code(), 0) << bots.err();
  EXPECT_TRUE(server.reaches("volley_rooms", 0));
}

TEST(Workers, SessionLimitIsForAllOfThemTogether) {
  const Backend backend({"--workers", "2", "--max-sessions", "2"});
  const Process bots = backend.bots({"--bots", "2", "--rooms", "2"});
  ASSERT_TRUE(backend.server.reaches("volley_sessions", 2));
  EXPECT_EQ(backend.server.metric(R"(volley_worker_sessions{worker="1"})"), 1);
  EXPECT_EQ(backend.call("POST /v1/join").text("error"), "server_full");
  EXPECT_EQ(backend.call("GET /readyz").text("error"), "server_full");
}

TEST(Workers, PlayerWhoNamesNoRoomFindsTheirOwnOnAnyWorker) {
  const Backend backend({"--workers", "2"});
  UdpPlayer player(backend.token_for(R"({"player": "first"})"));
  ASSERT_TRUE(player.connects());
  for (int other = 0; other < 7; ++other) std::ignore = backend.token_for("");
  EXPECT_NE(address_in(backend.token_for("")), backend.server.udp);
  EXPECT_EQ(backend.call("POST /v1/join", R"({"player": "first"})").text("room"), "match-1");
}

TEST(Workers, EachHasItsOwnPublicAddress) {
  const auto second_address = [](const Words& flags) {
    return std::string(RunningServer(flags).stats().at_pointer("/workers/1/address").as_string());
  };
  EXPECT_EQ(second_address({"--workers", "2", "--public-address", "127.0.0.5:7000"}),
            "127.0.0.5:7001");
  EXPECT_EQ(second_address({"--workers", "2", "--public-address", "127.0.0.5:7000",
                            "--public-address", "[::1]:6000"}),
            "[::1]:6000");
  EXPECT_EQ(RunningServer({"--workers", "auto"}).stats().at("workers").as_array().size(),
            cli::usable_cores(cli::cpu_quota()));
}

TEST(Workers, ReplyLeavesFromTheAddressThatTheRequestCameTo) {
  for (const std::string wildcard : {"0.0.0.0", "::"}) {
    if (wildcard == "::" && !has_ipv6_loopback()) continue;
    const std::string port = std::to_string(host::UdpSocket(link::Address{}).address().port);
    const Backend backend(
        {"--bind", wildcard, "--port", port, "--public-address", "127.0.0.2:" + port});
    UdpPlayer player(backend.token_for(""));
    ASSERT_TRUE(player.connects()) << wildcard;
    EXPECT_TRUE(player.sees_room_go_on());
  }
}

TEST(Workers, NameThatOneHasJustGivenToAPublicRoomIsNotTakenByAnother) {
  host::UdpSocket first(address_with_port(0));
  host::UdpSocket second(address_with_port(0));
  const host::WakeEvent wake_event;
  const auto game = std::make_shared<content::Game>(duel());
  const host::WorkerPool pool(
      game, {.lobby = {.shared_limits = std::make_shared<host::SharedLimits>(9, 9)}},
      {{&first, first.address()}, {&second, second.address()}}, wake_event);
  host::Dispatcher dispatcher(pool);
  ASSERT_TRUE(eventually([&] { return pool.is_ticking(link::Time::clock::now()); }));
  // The first worker names the room, and is then held before it can publish that.
  std::latch named(1);
  std::latch released(1);
  dispatcher.join({.player = "anyone"}, {}, false, 8, [](const host::JoinResult& /*result*/) {});
  ASSERT_TRUE(pool.mailbox(0).post([&](host::Worker& /*worker*/) {
    named.count_down();
    released.wait();
  }));
  named.wait();
  std::optional<std::variant<host::WorkerIndex, host::JoinRefusal>> answer;
  dispatcher.open_room({.name = "match-1", .game = game, .join_timeout = 1h},
                       [&](auto result) { answer = result; });
  released.count_down();
  ASSERT_TRUE(eventually([&] {
    pool.run_completions();
    return answer.has_value();
  }));
  EXPECT_EQ(pool.read()[1].find("match-1"), nullptr);
}

// Only a machine that is fast enough recovers, so pacing_test.cpp and the soak check that.
TEST(Workers, LateTicksStopJoins) {
  const Backend backend({"--max-tick-load", "80"});
  const RunningServer& server = backend.server;
  // As a CPU quota does: the process is paused for a few ticks, over and over.
  const std::jthread throttle([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      server.process.signal(SIGSTOP);
      std::this_thread::sleep_for(60ms);
      server.process.signal(SIGCONT);
      std::this_thread::sleep_for(20ms);
    }
  });
  ASSERT_TRUE(
      eventually([&] { return backend.call("GET /readyz").text("error") == "overloaded"; }));
  EXPECT_EQ(backend.call("POST /v1/join").text("error"), "overloaded");
  EXPECT_EQ(server.metric("volley_ready"), 0);
  EXPECT_EQ(server.metric(R"(volley_worker_overloaded{worker="0"})"), 1);
  EXPECT_GT(server.metric("volley_ticks_late_total"), 0);
  EXPECT_TRUE(backend.logs("ticks run late"));
}

TEST(Workers, BotsPlayOverIpv6) {
  if (!has_ipv6_loopback()) GTEST_SKIP() << "this machine has no ::1";
  const RunningServer server({"--bind", "::1", "--workers", "2"});
  Process bots = server.client({"--bots", "4", "--rooms", "2"});
  ASSERT_TRUE(server.reaches("volley_sessions", 4));
  EXPECT_THAT(server.stats().at_pointer("/rooms/1/address").as_string().c_str(),
              testing::StartsWith("[::1]:"));
  ASSERT_TRUE(bots_play(server, 4));
  bots.signal(SIGINT);
  EXPECT_EQ(bots.exit_code(), 0) << bots.err();
}

}  // namespace
}  // namespace volley::test

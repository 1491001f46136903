// Play goes on, at its own pace, after the server has been suspended or its wall clock has jumped.
#include <csignal>
#include <thread>

#include <gtest/gtest.h>

#include "tests/operations/backend.hpp"
#include "tests/support/match.hpp"

namespace volley::test {
namespace {

// pacing_test.cpp counts the ticks that run and that are skipped.
TEST(Suspension, OfTwoSecondsCostsNoSessionAndSnapshotsGoOnAtTheirRate) {
  Match match;
  const SessionClient& player = match.join_session_client();
  match.is_server_stalled = true;
  match.run(120);
  match.is_server_stalled = false;
  // After so long a silence the client connects again, and gets no snapshot while it loads.
  ASSERT_EQ(player.sockets_opened(), 2);
  match.run(10);
  const std::uint64_t before = match.report().replication.snapshots;
  const Tick last = player.replica().tick().value();
  match.run(60);

  const host::Report report = match.report();
  EXPECT_EQ(report.replication.snapshots - before, 30U);
  EXPECT_EQ(player.replica().tick().value() - last, 60);
  EXPECT_TRUE(player.is_playing());
  EXPECT_EQ(report.absent_players, 0U);
  EXPECT_EQ(report.sessions.at(0).id, 1U);
  EXPECT_FALSE(report.sessions.at(0).left);
}

TEST(Suspension, OfTheRealServerIsCountedAndPlayGoesOn) {
  const Backend backend;
  const RunningServer& server = backend.server;
  UdpPlayer player(backend.token_for("{}"));
  ASSERT_TRUE(player.connects());
  server.process.signal(SIGSTOP);
  std::this_thread::sleep_for(300ms);
  server.process.signal(SIGCONT);

  EXPECT_TRUE(player.play_until([&] { return server.metric("volley_ticks_skipped_total") > 0; }));
  EXPECT_TRUE(player.sees_room_go_on());
  EXPECT_EQ(server.metric("volley_sessions_absent"), 0);
  EXPECT_EQ(server.process.err().find("session 1 left"), std::string::npos);
}

// `Match::run` with a wall clock that is wrong.
void run_with_wall_clock_off_by(Match& match, std::chrono::seconds error, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    match.network.advance(link::Duration(1s) / match.game.tick_rate + 1ns);
    const link::Now now = match.network.now();
    const auto receive = [&](const Datagram& datagram) {
      if (datagram.to == match.socket.address())
        match.worker.receive(datagram.from, datagram.bytes);
      for (Match::Member& member : match.members) {
        if (datagram.to == member.socket.address())
          member.client.receive(datagram.from, datagram.bytes, now.steady);
      }
    };
    match.worker.set_time({now.steady, now.unix_seconds + error.count()});
    match.worker.tick();
    match.network.deliver(receive);
    for (Match::Member& member : match.members) member.client.update(now.steady);
  }
}

TEST(WallClock, JumpEitherWayCostsNoSnapshotAndNoJoin) {
  Match match;
  const Match::Member& player = match.join();
  for (const auto error : {24h, -24h, 0h}) {
    const std::uint64_t before = player.replica().snapshots();
    const Match::Member& asked_before = match.add(match.token_for({.room = "room"}));
    run_with_wall_clock_off_by(match, error, 60);
    const Match::Member& asked_after = match.add(match.token_for({.room = "room"}));
    run_with_wall_clock_off_by(match, error, 540);
    EXPECT_EQ(player.replica().snapshots() - before, 300U);
    EXPECT_TRUE(asked_before.client.playing());
    EXPECT_TRUE(asked_after.client.playing());
  }
}

}  // namespace
}  // namespace volley::test

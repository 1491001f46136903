// Play goes on, at its own pace, after the server has been suspended or its wall clock has jumped.
#include <csignal>

#include <gtest/gtest.h>

#include "tests/operations/witness.hpp"
#include "tests/support/match.hpp"

namespace volley::test {
namespace {

TEST(Suspension, OfTwoSecondsIsSkippedAndThePlayerKeepsTheSession) {
  const Backend backend;
  const RunningServer& server = backend.server;
  UdpPlayer player(backend.token_for("{}"));
  ASSERT_TRUE(player.connects());
  const auto tick = [&] { return player.client().replica()->tick().value(); };
  const auto now = [] { return link::Time::clock::now(); };

  // The figures are up to 6 ticks old.
  const link::Time began = now();
  const double ticks_before = server.metric("volley_ticks_total") + 6;
  server.process.signal(SIGSTOP);
  const link::Time stopped = now();
  EXPECT_TRUE(player.play_until([&] { return now() - stopped > 2s; }));
  const Tick last = tick();
  const link::Duration pause = now() - stopped;
  server.process.signal(SIGCONT);

  ASSERT_TRUE(player.play_until([&] { return tick() - last >= 60; }));
  EXPECT_TRUE(player.is_playing());
  const double ticks = server.metric("volley_ticks_total") - ticks_before;
  const double seconds_awake = std::chrono::duration<double>(now() - began - pause).count();
  // A burst would be 120 more. Catching up after a shorter stall is allowed, at both ends.
  EXPECT_LE(ticks, 60 * seconds_awake + 30);
  EXPECT_GE(server.metric("volley_ticks_skipped_total"), 100);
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

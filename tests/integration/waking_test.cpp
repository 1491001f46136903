// A worker runs the ticks between two snapshots in one wake-up, and no client can tell.
#include <thread>

#include <gmock/gmock.h>

#include "server/host/threads/tick_clock.hpp"
#include "server/host/threads/worker_thread.hpp"
#include "tests/integration/running_server.hpp"
#include "tests/support/match.hpp"

namespace volley::test {
namespace {

TEST(Waking, TicksThatRunTogetherAreDueWithTheLastOfThemAndAreNotLateThen) {
  host::TickClock clock(link::Time(), 200);
  EXPECT_EQ(clock.deadline(8), link::Time(35ms));
  EXPECT_EQ(clock.begin_tick(link::Time(36ms), 8), 0);
  EXPECT_EQ(clock.deadline(), link::Time(40ms));
  EXPECT_EQ(clock.begin_tick(link::Time(1075ms), 8), 200);
}

TEST(Waking, TicksRunTogetherOnlyInEvenBatchesAndAtLeastThirtyTimesASecond) {
  EXPECT_EQ(host::ticks_per_wakeup(60, 30), 2);
  EXPECT_EQ(host::ticks_per_wakeup(60, 10), 2);
  EXPECT_EQ(host::ticks_per_wakeup(120, 20), 3);
  EXPECT_EQ(host::ticks_per_wakeup(240, 30), 8);
  for (const int snapshot_rate : {60, 45, 25, 20})
    EXPECT_EQ(host::ticks_per_wakeup(60, snapshot_rate), 1);
  EXPECT_EQ(host::ticks_per_wakeup(20, 10), 1);
}

TEST(Waking, WorkerKnowsWhichTickSendsNextAtAnyRate) {
  for (const int snapshot_rate : {60, 45, 30, 25, 10}) {
    content::Game game = duel();
    game.network.snapshot_rate = snapshot_rate;
    Match match(game);
    match.join();
    const auto snapshots = [&] { return match.report().replication.snapshots; };
    for (int round = 0; round < 20; ++round) {
      const std::uint64_t before = snapshots();
      match.run(match.worker.ticks_until_sending() - 1);
      ASSERT_EQ(snapshots(), before) << snapshot_rate;
      match.run();
      ASSERT_EQ(snapshots(), before + 1) << snapshot_rate;
    }
  }
}

TEST(Waking, TickThatRunsLateGetsOnlyTheDatagramsThatCameInTimeForIt) {
  host::UdpSocket socket(address_with_port(0));
  host::WorkerThread worker(std::make_shared<content::Game>(duel()), {}, socket, host::real_time());
  const RawSocket client(RawSocket::Kind::udp, socket.address());
  link::Now now = host::real_time();
  const auto received_in_tick = [&](host::UdpSocket::WallTime cutoff) {
    const std::uint64_t before = worker.mailbox().read().traffic.received.datagrams;
    now.steady += 1s;  // So that it publishes its figures.
    worker.tick(now, cutoff);
    return worker.mailbox().read().traffic.received.datagrams - before;
  };
  const auto send = [&](int count) {
    for (int sent = 0; sent < count; ++sent) client.send(std::string("x"));
    std::this_thread::sleep_for(2ms);
  };

  // The kernel takes a moment to begin stamping datagrams as they come.
  EXPECT_TRUE(eventually([&] {
    send(3);
    const auto cutoff = std::chrono::system_clock::now();
    send(4);
    const std::uint64_t in_time = received_in_tick(cutoff);
    send(5);
    const std::uint64_t later = received_in_tick(host::UdpSocket::WallTime::max());
    return in_time == 3 && later == 9;
  }));
}

}  // namespace
}  // namespace volley::test

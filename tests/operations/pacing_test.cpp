// A worker thread's own loop on a simulated clock: suspensions, late ticks, and an overflowing
// socket. `./dev soak --faults` suspends, throttles and floods the real server.
#include <gmock/gmock.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include "server/host/threads/worker_thread.hpp"
#include "tests/integration/running_server.hpp"
#include "tests/support/captured_log.hpp"
#include "tests/support/match.hpp"

namespace volley::test {
namespace {

/// Time passes only while the worker sleeps. The game has 60 ticks and 30 snapshots a second.
class Pacing : public testing::Test, host::Clock {
 protected:
  /// Runs the loop on this thread, until it sleeps past the end of that much time.
  void run_for(link::Duration duration) {
    end_ = now_ + duration;
    stop_ = {};
    worker.run(stop_.get_token(), wake_event_);
  }

  [[nodiscard]] link::Duration elapsed() const { return now_ - link::Time(); }

  /// The figures so far. The tick that publishes them is not among them.
  [[nodiscard]] host::Report report() {
    now_ += 1s;
    worker.tick(host::with_wall_clock(*this));
    return worker.mailbox().read();
  }

  /// Called as each sleep ends. Returns how much longer the sleep takes.
  std::function<link::Duration()> on_wake = [] { return 0s; };
  CapturedLog log;
  host::UdpSocket socket{address_with_port(0)};
  host::WorkerThread worker{std::make_shared<content::Game>(duel()), {}, socket, {}, *this};

 private:
  [[nodiscard]] link::Time now() const override { return now_; }
  void sleep_until(link::Time time) override {
    now_ = std::max(now_, time);
    now_ += on_wake();
    if (now_ >= end_) stop_.request_stop();
  }

  link::Time now_;
  link::Time end_;
  std::stop_source stop_;
  host::WakeEvent wake_event_;
};

// The ticks run in pairs, and the second of the last pair is the one due just after the end.
constexpr std::uint64_t ticks_in(int seconds) { return 60 * seconds + 2; }

TEST_F(Pacing, SuspensionOfTwoSecondsIsSkippedAndNotCaughtUp) {
  bool has_been_suspended = false;
  on_wake = [&] { return elapsed() >= 1s && !std::exchange(has_been_suspended, true) ? 2s : 0s; };
  run_for(4s);
  const host::TickReport ticks = report().ticks;
  EXPECT_EQ(ticks.skipped, 120U);
  EXPECT_EQ(ticks.count, ticks_in(2));
  EXPECT_THAT(log.take(), testing::StartsWith("fell behind and skipped 120 ticks"));
}

TEST_F(Pacing, LateTicksStopJoinsUntilTheyAreOnTimeAgain) {
  const auto refusal = [&] {
    std::optional<host::JoinRefusal> result;
    EXPECT_TRUE(worker.mailbox().post([&](host::Worker& own) {
      const host::JoinResult join = own.join({.room = "room", .player = "player"});
      if (const auto* refused = std::get_if<host::JoinRefusal>(&join)) result = *refused;
    }));
    const bool is_overloaded = report().is_overloaded;  // Its tick runs the request.
    EXPECT_EQ(is_overloaded, result.has_value());
    return result;
  };
  // A pair of ticks may end 80% of two periods late, which is 26.7 ms.
  on_wake = [] { return 26ms; };
  run_for(5s);
  EXPECT_EQ(report().ticks.late, 0U);
  EXPECT_EQ(refusal(), std::nullopt);

  on_wake = [] { return 27ms; };
  run_for(4s);
  EXPECT_EQ(report().ticks.late, ticks_in(4) - 2);
  EXPECT_EQ(refusal(), host::JoinRefusal::overloaded);
  EXPECT_THAT(log.take(), testing::StartsWith("ticks run late"));

  on_wake = [] { return 0ms; };
  run_for(4s);
  EXPECT_EQ(refusal(), std::nullopt);
  EXPECT_THAT(log.take(), testing::StartsWith("ticks are on time again"));
}

// Does what a kernel with a low net.core.rmem_max does. Returns false if there is no such socket.
bool shrink_buffer_of(const link::Address& own, int bytes) {
  for (int descriptor = 0; descriptor < 1024; ++descriptor) {
    sockaddr_in bound{};
    socklen_t size = sizeof bound;
    if (getsockname(descriptor, reinterpret_cast<sockaddr*>(&bound), &size) == 0 &&
        bound.sin_family == AF_INET && ntohs(bound.sin_port) == own.port) {
      // The kernel doubles it.
      const int half = bytes / 2;
      return setsockopt(descriptor, SOL_SOCKET, SO_RCVBUF, &half, sizeof half) == 0;
    }
  }
  return false;
}

TEST_F(Pacing, SmallSocketBufferIsReadBetweenTicksOnceItHasOverflowed) {
  constexpr int datagram_bytes = 1000;
  constexpr int most_that_fit = 20;
  constexpr int datagrams_per_millisecond = 4;
  ASSERT_TRUE(shrink_buffer_of(socket.address(), most_that_fit * datagram_bytes));
  const RawSocket stranger(RawSocket::Kind::udp, socket.address());
  const std::string junk(datagram_bytes, 'x');
  std::int64_t sent = 0;
  std::int64_t due_before = 0;
  link::Duration began{};
  on_wake = [&] {
    const std::int64_t due = due_before + datagrams_per_millisecond * ((elapsed() - began) / 1ms);
    for (; sent < due; ++sent) stranger.send(junk);
    return 0s;
  };
  const auto overflows = [](const host::Report& at) {
    return at.traffic.dropped(link::Drop::receive_buffer_full);
  };

  run_for(200ms);
  const host::Report before = report();
  ASSERT_GT(overflows(before), 0U);

  due_before = sent;
  began = elapsed();
  run_for(1s);
  const host::Report after = report();
  EXPECT_EQ(overflows(after), overflows(before));
  EXPECT_GT(after.traffic.received.datagrams - before.traffic.received.datagrams,
            2 * most_that_fit * (after.ticks.count - before.ticks.count));
}

}  // namespace
}  // namespace volley::test

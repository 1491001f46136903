// A room that needs more time than its worker has, beside others, on a simulated clock.
#include <list>

#include <gmock/gmock.h>

#include "client_stub/library/given_tokens.hpp"
#include "client_stub/net/udp_network.hpp"
#include "server/host/threads/worker_thread.hpp"
#include "tests/support/captured_log.hpp"
#include "tests/support/match.hpp"

namespace volley::test {
namespace {

/// Time passes only while the worker sleeps, or in a room's rules. Each room has one player.
class SlowRoom : public testing::Test, host::Clock {
 protected:
  static constexpr int measured_seconds = 10;

  struct Outcome {
    double ticks_per_second = 0;
    double snapshots_per_second = 0;  // That came at most half of their interval late.
    host::TimeReport time;
  };

  /// Makes a room for each cost of a tick. Returns how each has fared once things have settled.
  std::vector<Outcome> run_rooms(const std::vector<link::Duration>& costs) {
    for (const link::Duration cost : costs) add_room(cost);
    measured_from_ = now_ + 3s;
    worker_.run(stop_.get_token(), wake_event_);
    std::vector<Outcome> outcomes;
    for (const Guest& guest : guests_) {
      outcomes.push_back({guest.ticks / double{measured_seconds},
                          guest.punctual_snapshots / double{measured_seconds},
                          report.find(guest.room)->time});
    }
    return outcomes;
  }

  CapturedLog log;
  host::Report report;

 private:
  struct Guest : sim::Rules {
    Guest(SlowRoom& owner, std::string name, link::ConnectToken token, link::Duration tick_cost)
        : test(owner), room(std::move(name)), cost(tick_cost), tokens(std::move(token)) {}

    void on_tick(sim::World& /*world*/) override {
      ticks += test.is_measuring() ? 1 : 0;
      test.pass_time_until(test.now_ + cost);
    }

    void poll() {
      session.poll(test.now_);
      const std::uint64_t count =
          session.client() != nullptr ? session.client()->replica()->snapshots() : 0;
      if (std::exchange(snapshots, count) == count) return;
      if (test.now_ - std::exchange(last_snapshot, test.now_) <= 50ms && test.is_measuring())
        ++punctual_snapshots;
    }

    SlowRoom& test;
    std::string room;
    link::Duration cost;
    client::GivenTokens tokens;
    client::UdpNetwork network;
    client::Session session{network, tokens};
    int ticks = 0;
    std::uint64_t snapshots = 0;
    int punctual_snapshots = 0;
    link::Time last_snapshot;
  };

  void add_room(link::Duration cost) {
    const std::string name = std::to_string(guests_.size());
    const auto run_on_worker = [this](host::Mailbox::Command command) {
      ASSERT_TRUE(worker_.mailbox().post(std::move(command)));
      worker_.tick(host::with_wall_clock(*this));
    };
    run_on_worker([&](host::Worker& worker) {
      const auto result = worker.join({.room = name, .player = name});
      guests_.emplace_back(*this, name,
                           link::read_token(std::get<host::Admission>(result).token).value(), cost);
      worker.lobby().find(name)->match().replace_rules(guests_.back());
    });
  }

  [[nodiscard]] bool is_measuring() const {
    return now_ >= measured_from_ && now_ < measured_from_ + std::chrono::seconds(measured_seconds);
  }

  void pass_time_until(link::Time time) {
    for (Guest& guest : guests_) guest.poll();
    now_ = std::max(now_, time);
  }

  [[nodiscard]] link::Time now() const override { return now_; }

  void sleep_until(link::Time time) override {
    pass_time_until(time);
    if (now_ < measured_from_ || is_measuring() || stop_.stop_requested()) return;
    report = worker_.mailbox().read();
    stop_.request_stop();
  }

  link::Time now_;
  link::Time measured_from_ = link::Time::max() - 1h;
  std::list<Guest> guests_;
  std::stop_source stop_;
  host::WakeEvent wake_event_;
  host::UdpSocket socket_{address_with_port(0)};
  host::WorkerThread worker_{
      std::make_shared<content::Game>(duel()),
      {.handshake = {.key = link::random_key(), .public_address = socket_.address()}},
      socket_,
      host::with_wall_clock(*this),
      *this};
};

class SlowRoomOf : public SlowRoom, public testing::WithParamInterface<int> {};

TEST_P(SlowRoomOf, SlowsAloneAndIsNamed) {
  const std::vector<Outcome> rooms =
      run_rooms({500us, std::chrono::milliseconds(GetParam()), 500us, 500us});
  for (const std::size_t neighbour : {0, 2, 3}) {
    EXPECT_NEAR(rooms[neighbour].ticks_per_second, 60, 1.5);
    EXPECT_GE(rooms[neighbour].snapshots_per_second, 0.8 * 30);
    EXPECT_FALSE(rooms[neighbour].time.is_slowed);
  }
  EXPECT_TRUE(rooms[1].time.is_slowed);
  EXPECT_GT(rooms[1].ticks_per_second * GetParam(), 150) << "milliseconds a second";
  EXPECT_FALSE(report.is_overloaded);
  EXPECT_THAT(log.take(), testing::HasSubstr(R"(room "1" is slowed to)"));
}

INSTANTIATE_TEST_SUITE_P(Milliseconds, SlowRoomOf, testing::Values(17, 30, 60, 200));

TEST_F(SlowRoom, ReportHasEachRoomsShareOfTheTime) {
  const std::vector<Outcome> rooms = run_rooms({1ms, 10ms});
  EXPECT_NEAR(rooms[0].time.microseconds_per_second, 60'000, 2'000);
  EXPECT_NEAR(rooms[1].time.microseconds_per_second, 600'000, 20'000);
  EXPECT_NEAR(rooms[1].time.ticks_per_second, 60, 2);
  EXPECT_FALSE(rooms[1].time.is_slowed);
}

TEST_F(SlowRoom, TwoShareWhatTheOthersLeaveAndTheWorkerTakesNoMorePlayers) {
  const std::vector<Outcome> rooms = run_rooms({500us, 12ms, 24ms});
  EXPECT_NEAR(rooms[0].ticks_per_second, 60, 1);
  EXPECT_GE(rooms[0].snapshots_per_second, 0.8 * 30);
  EXPECT_NEAR(rooms[1].ticks_per_second / rooms[2].ticks_per_second, 2, 0.3);
  EXPECT_TRUE(report.is_overloaded);
}

}  // namespace
}  // namespace volley::test

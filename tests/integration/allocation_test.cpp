// A warm tick allocates nothing, from datagram in to datagram out, over real sockets.
#include <list>

#include <gtest/gtest.h>

#include "client_stub/library/bot.hpp"
#include "client_stub/library/given_tokens.hpp"
#include "client_stub/library/poor_network.hpp"
#include "client_stub/library/session.hpp"
#include "client_stub/net/udp_network.hpp"
#include "server/host/threads/worker_thread.hpp"
#include "tests/integration/allocation_counter.hpp"
#include "tests/support/random_arsenal.hpp"
#include "tests/support/simulated_network.hpp"

namespace volley::test {
namespace {

struct ExpectedPlayer {
  ExpectedPlayer(client::Network& network, link::ConnectToken token)
      : tokens(std::move(token)), session(network, tokens) {}

  client::GivenTokens tokens;
  client::Session session;
};

// The worker runs its whole tick as it does on its thread. Only the clock is simulated, to save
// waiting.
class LoopbackRoom {
 public:
  explicit LoopbackRoom(content::Game game, client::Impairment impairment = {})
      : game_(std::move(game)), network_(real_network_, impairment) {
    for (int bot = 0; bot < game_.max_players; ++bot) {
      const auto join = [this, bot](host::Worker& worker) {
        const auto result = worker.join({.room = "room", .player = std::to_string(bot)});
        tokens_.push_back(link::read_token(std::get<host::Admission>(result).token).value());
      };
      EXPECT_TRUE(worker_thread_.mailbox().post(join));
    }
    while (std::ssize(tokens_) < game_.max_players) worker_thread_.tick(clock_.now());
    for (const link::ConnectToken& token : tokens_) {
      guests_.emplace_back(network_, token);
      bots_.emplace_back(bots_.size(), clock_.now().steady);
    }
  }

  /// Gives the worker's allocations. The first `stalled` clients do nothing meanwhile.
  std::uint64_t run(int ticks, std::size_t stalled = 0) {
    std::uint64_t allocations = 0;
    for (int tick = 0; tick < ticks; ++tick) {
      clock_.advance(link::Duration(1s) / game_.tick_rate);
      const link::Now now = clock_.now();
      allocations += allocations_in([&] { worker_thread_.tick(now); });
      std::size_t index = 0;
      for (ExpectedPlayer& guest : guests_) {
        guest.session.set_intent(bots_[index].intent(now.steady));
        if (++index > stalled) guest.session.poll(now.steady);
      }
    }
    return allocations;
  }

  void set_rules(sim::Rules& rules) {
    const auto set = [&rules](host::Worker& worker) {
      worker.lobby().find("room")->match().replace_rules(rules);
    };
    EXPECT_TRUE(worker_thread_.mailbox().post(set));
  }

  [[nodiscard]] host::Report report() { return worker_thread_.mailbox().read(); }

 private:
  content::Game game_;
  SimulatedNetwork clock_;
  host::UdpSocket socket_{address_with_port(0)};
  host::WorkerThread worker_thread_{
      {std::shared_ptr<void>(), &game_},
      {.handshake = {.key = link::random_key(), .public_address = socket_.address()}},
      socket_,
      clock_.now()};
  std::vector<link::ConnectToken> tokens_;
  client::UdpNetwork real_network_;
  client::PoorNetwork network_;
  std::list<ExpectedPlayer> guests_;
  std::vector<client::Bot> bots_;
};

TEST(Allocation, NoneOnTheWorkerOverAThousandWarmTicksOfArena64) {
  LoopbackRoom room(workload("arena64"));
  EXPECT_GT(room.run(60), 0U) << "joins allocate, so the counter must have seen them";
  const host::Report before = room.report();

  EXPECT_EQ(room.run(1000), 0U);
  const host::Report after = room.report();
  EXPECT_EQ(after.players, 64U);
  EXPECT_GT(after.bullets.active, 3000U);
  EXPECT_GT(after.traffic.sent.datagrams - before.traffic.sent.datagrams, 31'000U);
  EXPECT_GT(after.traffic.received.datagrams - before.traffic.received.datagrams, 31'000U);
}

TEST(Allocation, NoneWithKillsRespawnsAndResends) {
  content::Game game = duel();
  game.arena = Arena(Vec::units(1000, 1000));
  LoopbackRoom room(game);
  room.run(60);
  const host::Report before = room.report();

  // A client that wakes from a stall acknowledges only its last 32 datagrams.
  EXPECT_EQ(room.run(200, 2) + room.run(1000), 0U);
  const host::Report after = room.report();
  EXPECT_GT(after.replication.catch_up_records, before.replication.catch_up_records);
  EXPECT_TRUE(std::ranges::any_of(after.sessions, [](const auto& one) { return one.deaths > 1; }));
}

TEST(Allocation, NoneWithViewsTightBudgetsAndRewindsOnAPoorNetwork) {
  content::Game game = with_warmth(random_arsenal(1), Warmth::warm);
  game.network.view = Vec::units(300, 200);
  game.network.bytes_per_second = 12'000;
  game.network.least_bytes_per_second = 8000;
  game.rewind.includes_players = true;
  LoopbackRoom room(game, {150ms, 30ms, 0.05});
  AllKindsFirer firer(1);
  firer.changes_builds = false;
  room.set_rules(firer);
  room.run(240);
  const host::Report before = room.report();
  ASSERT_EQ(before.players, static_cast<std::size_t>(game.max_players));

  EXPECT_EQ(room.run(1000), 0U);
  EXPECT_GT(room.report().replication.deferred_records, before.replication.deferred_records + 1000);
}

TEST(Allocation, NoneWithEveryBehaviourFiring) {
  LoopbackRoom room(with_warmth(random_arsenal(1), Warmth::warm));
  AllKindsFirer firer(1);
  firer.changes_builds = false;
  room.set_rules(firer);
  room.run(120);
  std::ranges::fill(firer.launches, 0);

  EXPECT_EQ(room.run(100, 2) + room.run(1000), 0U);
  EXPECT_GT(std::ranges::min(firer.launches), 10);
  for (const host::PoolReport& pool : room.report().pools) {
    EXPECT_GT(pool.stats.reused, 0U) << pool.name.c_str();
  }
}

}  // namespace
}  // namespace volley::test

// Random joins, leaves, bursts of loss and partitions, in random games.
//
// VOLLEY_SWARM_SEEDS=500 plays that many, and VOLLEY_SWARM_FIRST_SEED says where to start.
#include <gmock/gmock.h>

#include "tests/support/match.hpp"
#include "tests/support/random_arsenal.hpp"
#include "tests/support/setting.hpp"

namespace volley::test {
namespace {

content::Game swarm_game(std::uint64_t seed, sim::Random& random) {
  content::Game game = seed % 3 == 0 ? duel() : random_arsenal(seed);
  if (random.between(0, 1) == 0)
    game.network.view = Vec::units(random.between(100, 900), random.between(100, 900));
  if (random.between(0, 2) == 0) {
    game.network.bytes_per_second = 20'000;
    game.network.least_bytes_per_second = 8000;
  }
  game.rewind.includes_players = random.between(0, 1) == 0;
  game.network.grace_ticks = random.between(0, 3) * 120;
  return game;
}

class RoughMatch {
 public:
  explicit RoughMatch(std::uint64_t seed)
      : random_{seed}, match_(swarm_game(seed, random_), seed), firer_(seed) {
    // It keeps the room open, and its counters start just short of their wraps.
    anchor_ = &match_.add_bot();
    sim::World& world = match_.world();
    world.tick = Tick{} - random_.between(0, 1000);
    world.next_life = LifeId{} - random_.between(0, 3000);
    world.last_entity = EntityId{} - random_.between(0, 50);
    if (!match_.game.non_player_kinds().empty()) match_.set_rules(firer_);
    match_.after_server_tick = [this] { check_pools(); };
    match_.run(10);
  }

  void make_trouble(int ticks) {
    for (int tick = 0; tick < ticks && !testing::Test::HasFailure(); tick += 10) {
      act();
      run(10);
    }
  }

  void expect_replicas_to_converge() {
    match_.network.conditions = {.delay = 20ms};
    match_.set_rules(no_rules_);
    anchor_->bot.reset();
    anchor_->client.set_intent({});
    for (SessionClient& session_client : match_.session_clients) {
      session_client.is_cut_off = false;
      session_client.bot.reset();
      session_client.session.set_intent({});
    }
    run(60);
    const auto has_converged = [&](const SessionClient& session_client) {
      return session_client.ending() ||
             (session_client.is_playing() &&
              audited_[&session_client] == session_client.replica().tick() &&
              match_.world().tick - audited_[&session_client] < 10);
    };
    for (const SessionClient& session_client : match_.session_clients) {
      for (int tick = 0; tick < 1200 && !has_converged(session_client); ++tick) {
        // A game that keeps launching more than its budget carries always has something deferred.
        if (tick == 600 && match_.report().replication.deferred_records > 0)
          match_.world().bullet_group.max_active = 0;
        run(1);
      }
      EXPECT_TRUE(has_converged(session_client));
    }
  }

  void expect_nothing_to_be_left() {
    match_.after_server_tick = nullptr;
    const link::Time now = match_.network.now().steady;
    anchor_->client.leave(now);
    for (SessionClient& session_client : match_.session_clients) session_client.session.leave(now);
    EXPECT_TRUE(match_.run_until([&] { return match_.report().rooms.empty(); }, 30s));
    EXPECT_EQ(match_.report().bullets.active + match_.report().bullets.parked, 0U);
  }

  [[nodiscard]] int audits() const { return audits_; }
  [[nodiscard]] std::uint32_t reconnections() const {
    std::uint32_t count = 0;
    for (const SessionClient& session_client : match_.session_clients)
      count += session_client.session.reconnections();
    return count;
  }

 private:
  void act() {
    const int choice = random_.between(0, 39);
    if (choice < 4 || match_.session_clients.empty()) {
      SessionClient& session_client = match_.add_session_client(
          {.room = "room", .player = std::to_string(random_.between(1, 9))});
      session_client.bot.emplace(random_.between(0, 1000), match_.network.now().steady);
      return;
    }
    const int recent = std::min(static_cast<int>(match_.session_clients.size()), 6);
    SessionClient& session_client = match_.session_clients.end()[-random_.between(1, recent)];
    if (choice == 4) session_client.session.leave(match_.network.now().steady);
    if (choice == 5) session_client.lose_address();
    if (choice == 6 || choice == 7) session_client.is_cut_off = true;
    if (choice >= 8 && choice < 14) session_client.is_cut_off = false;
    if (choice == 14) match_.network.conditions.loss_percent = random_.between(30, 80);
    if (choice >= 15 && choice < 20) {
      const auto milliseconds = [&](int most) {
        return std::chrono::milliseconds(random_.between(0, most));
      };
      match_.network.conditions = {random_.between(0, 10), 5, milliseconds(120), milliseconds(60)};
    }
  }

  void run(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      match_.run();
      for (const SessionClient& session_client : match_.session_clients) {
        if (session_client.is_playing()) audit(session_client);
      }
    }
  }

  void audit(const SessionClient& session_client) {
    const client::Replica& replica = session_client.replica();
    const Tick tick = replica.tick().value();
    if (replica.complete_tick() != tick || std::exchange(audited_[&session_client], tick) == tick)
      return;
    ++audits_;
    ASSERT_EQ(first_difference(history_.at(tick), picture_of(replica)), "")
        << "tick " << tick.value;
  }

  void check_pools() {
    const sim::World& world = match_.world();
    history_[world.tick] = picture_of(world);
    history_.erase(world.tick - 600);
    const auto check = [](const pool::Stats& stats) {
      ASSERT_EQ(stats.taken - stats.released, stats.active);
      ASSERT_EQ(stats.created - stats.discarded, stats.active + stats.parked);
    };
    std::uint64_t bullets = 0;
    for (const auto& pool : world.pools) {
      if (!pool) continue;
      check(pool->bullets.stats());
      bullets += pool->bullets.size();
    }
    sim::for_each_room_pool(world, [&](auto /*prefix*/, const auto& /*name*/, const auto& pool) {
      check(pool.stats());
    });
    ASSERT_EQ(bullets, world.bullet_group.active);
  }

  sim::Random random_;
  Match match_;
  sim::Rules no_rules_;
  AllKindsFirer firer_;
  Match::Member* anchor_;
  std::map<Tick, Picture> history_;
  std::map<const SessionClient*, Tick> audited_;
  int audits_ = 0;
};

TEST(Swarm, PoolsKeepTheirInvariantsAndReplicasConverge) {
  const std::uint64_t first = setting("VOLLEY_SWARM_FIRST_SEED", 1);
  const std::uint64_t seeds = setting("VOLLEY_SWARM_SEEDS", 12);
  std::uint64_t audits = 0;
  std::uint64_t reconnections = 0;
  for (std::uint64_t seed = first; seed < first + seeds; ++seed) {
    RoughMatch swarm(seed);
    swarm.make_trouble(1500);
    if (!HasFailure()) swarm.expect_replicas_to_converge();
    if (!HasFailure()) swarm.expect_nothing_to_be_left();
    ASSERT_FALSE(HasFailure()) << "replay it with VOLLEY_SWARM_FIRST_SEED=" << seed
                               << " VOLLEY_SWARM_SEEDS=1";
    audits += swarm.audits();
    reconnections += swarm.reconnections();
  }
  if (seeds < 12) return;
  EXPECT_GT(audits, 100 * seeds);
  EXPECT_GT(reconnections, seeds / 2);
}

}  // namespace
}  // namespace volley::test

// Each verdict, from a real pool that is sampled once in each made-up second.
#include <gtest/gtest.h>

#include "server/advice/remedies.hpp"
#include "server/http/server_report.hpp"
#include "server/pool/struct_pool.hpp"
#include "tests/support/match.hpp"

namespace volley::test {
namespace {

using advice::Verdict;

class WatchedPool {
 public:
  explicit WatchedPool(const pool::Limits& limits) : pool_(limits, group_) {}

  /// In each second it takes some slots, and then releases some.
  Verdict run(int seconds, int takes, int releases, pool::Cap cap = pool::Cap::hard) {
    for (int second = 0; second < seconds; ++second) {
      track.push(pool_.reading());
      for (int taken = 0; taken < takes; ++taken) pool_.take(cap, 0);
      for (int released = 0; released < releases && pool_.size() > 0; ++released) {
        pool_.release(pool_.handle_at(0));
      }
    }
    return diagnosis().verdict;
  }
  [[nodiscard]] advice::Diagnosis diagnosis() const {
    return track.diagnose(pool_.reading(), most_by_design);
  }
  [[nodiscard]] std::string setting(std::string_view name = "player_bullets") const {
    const content::Game game = game_from(R"(
      arena = { width = 1000, height = 1000 }
      room.max_bullets = 1000
      player = { radius = 16, speed = 240, weapon = "gun" }
      weapons.gun = { bullet = "shot", shots_per_second = 1 }
      bullets.shot = { speed = 600, lifetime = 1, radius = 4, damage = 10 }
      enemies.grunt = { radius = 16, speed = 9, health = 1, max = 80 }
      pickups.mines = { radius = 8 }
      pools.session = { recycle_bin = 10, prewarm = 0 }
      pools.enemy_bullets = { hard_cap = 80, soft_cap = 100 }
      pools.hit_sets.max = 80)");
    advice::Remedies remedies(game, game);
    remedies.add(name, diagnosis());
    return remedies.for_pool(name, diagnosis().verdict).setting;
  }

  advice::PoolHistory track;
  std::uint64_t most_by_design = 0;

 private:
  pool::Group group_{.max_active = 1000};
  pool::StructPool<int> pool_;
};

TEST(Verdicts, PrewarmedPoolIsIdleThenHealthyThenIdleAgain) {
  WatchedPool pool({});
  EXPECT_EQ(pool.diagnosis().verdict, Verdict::idle);
  EXPECT_EQ(pool.run(1, 20, 20), Verdict::healthy);
  EXPECT_EQ(pool.setting(), "");
  EXPECT_EQ(pool.run(11, 0, 0), Verdict::idle);
}

TEST(Verdicts, PoolIsColdUntilItHasCreatedNothingForTenSeconds) {
  WatchedPool pool({.prewarm = 0});
  EXPECT_EQ(pool.run(10, 20, 20), Verdict::cold);
  EXPECT_EQ(pool.setting(), "pools.session.prewarm");
  EXPECT_EQ(pool.setting("pickup:mines"), "pickups.mines.prewarm");
  EXPECT_EQ(pool.run(1, 20, 20), Verdict::healthy);
}

TEST(Verdicts, CappedPoolNamesTheCapThatRefuses) {
  WatchedPool pool({});
  EXPECT_EQ(pool.run(5, 90, 90), Verdict::capped);
  EXPECT_EQ(pool.setting(), "pools.session.hard_cap");
  EXPECT_EQ(pool.setting("enemy:grunt"), "enemies.grunt.max");
  EXPECT_EQ(pool.setting("hit_sets"), "pools.hit_sets.max");
  EXPECT_EQ(pool.track.refused.values().back(), 10U);
  pool.run(11, 110, 110, pool::Cap::soft);
  EXPECT_EQ(pool.setting("enemy_bullets"), "pools.enemy_bullets.soft_cap");
  EXPECT_EQ(pool.run(11, 50, 50), Verdict::healthy);

  WatchedPool unbounded({.hard_cap = 0, .soft_cap = 0});
  unbounded.run(1, 1001, 0);
  EXPECT_TRUE(unbounded.diagnosis().is_refused_by(pool::Refusal::room_cap));
}

TEST(Verdicts, PoolOfOneThatWasPrewarmedIsHealthyAtFirstSight) {
  WatchedPool pool({.hard_cap = 1, .soft_cap = 1, .recycle_bin = 1, .prewarm = 1});
  EXPECT_EQ(pool.run(1, 1, 0), Verdict::healthy);
}

TEST(Verdicts, DemandOfACappedPoolIsWhatItWouldHoldWithNoCap) {
  // Lives of 8 seconds at the cap of 80, and 25 takes a second.
  WatchedPool steady({});
  steady.run(90, 25, 10);
  EXPECT_NEAR(static_cast<double>(steady.diagnosis().demand), 200, 20);
  WatchedPool burst({});
  burst.run(1, 300, 0);
  burst.run(3, 0, 0);
  EXPECT_EQ(burst.diagnosis().demand, 300U);
}

TEST(Verdicts, BinSmallerThanTheSwingsChurns) {
  WatchedPool pool({.recycle_bin = 10});
  EXPECT_EQ(pool.run(20, 50, 50), Verdict::churning);
  EXPECT_EQ(pool.setting(), "pools.session.recycle_bin");
}

TEST(Verdicts, PoolLeaksOnlyOnceItHasGrownForThirtySecondsWithoutAFall) {
  WatchedPool pool({});
  EXPECT_EQ(pool.run(30, 2, 1), Verdict::healthy);
  EXPECT_EQ(pool.run(1, 2, 1), Verdict::leaking);
  pool.most_by_design = 31;
  EXPECT_EQ(pool.diagnosis().verdict, Verdict::healthy);
  pool.most_by_design = 0;
  pool.run(1, 0, 1);
  EXPECT_EQ(pool.run(5, 2, 1), Verdict::healthy);
}

TEST(Verdicts, PoolThatFillsAndThenHoldsIsNoLeak) {
  WatchedPool pool({});
  pool.run(15, 3, 0);
  EXPECT_EQ(pool.run(16, 3, 3), Verdict::healthy);
  pool.run(100, 3, 3);
  EXPECT_EQ(pool.track.active.values().size(), 60U);
}

TEST(Verdicts, PoolThatANewLevelReplacedIsJudgedAfresh) {
  WatchedPool old({});
  ASSERT_EQ(old.run(5, 90, 90), Verdict::capped);
  WatchedPool fresh({});
  fresh.track = old.track;
  EXPECT_EQ(fresh.run(2, 5, 5), Verdict::healthy);
  EXPECT_EQ(fresh.track.refused.values().back(), 0U);
}

TEST(Verdicts, RoomThatStartsAgainIsNotTakenToChurn) {
  const auto game = std::make_shared<content::Game>(range_game(R"(
    bullets.shot = { speed = 600, lifetime = 0.2, radius = 4, damage = 0 }
    waves = [{ enemies.dummy = 3 }])",
                                                               "10"));
  Match match(*game);
  match.join().client.set_intent({.buttons = fire_button});
  http::History history;
  for (int second = 0; second < 8; ++second) {
    if (second == 4) {
      ASSERT_TRUE(match.worker.lobby().find("room")->restart(game));
    }
    match.run(60);
    const std::vector reports{match.report()};
    history.sample(reports);
    for (const http::PoolSum& pool : http::ServerReport(reports, history).pools)
      EXPECT_NE(pool.worst(), Verdict::churning) << pool.name;
  }
  const http::ServerReport server_report({match.report()}, history);
  EXPECT_GT(server_report.pools.front().stats.discarded, 0U);
  EXPECT_EQ(server_report.pools.front().worst(), Verdict::healthy);
}

}  // namespace
}  // namespace volley::test

// The pool rules as a player meets them, through the simulation.
#include <gtest/gtest.h>

#include "tests/support/games.hpp"

namespace volley::test {
namespace {

using pool::Refusal;

TEST(SessionPool, ShotsStopAtTheHardCapAndSubBulletsAtTheSoftCap) {
  Scene scene(duel_with_shots_per_tick(100));
  scene.join(0, Vec::units(100, 100));
  scene.join(1, Vec::units(100, 900));
  const pool::Stats neighbour = scene.pool(1).stats();

  scene.act(0, {.buttons = fire_button});
  const pool::Stats& stats = scene.pool(0).stats();
  EXPECT_EQ(stats.active, 80U);
  EXPECT_EQ(stats.refused(Refusal::hard_cap), 20U);

  for (int spawn = 0; spawn < 50; ++spawn)
    scene.launch(0, Vec::units(200, 100), 0, pool::Cap::soft);
  EXPECT_EQ(stats.active, 100U);
  EXPECT_EQ(stats.refused(Refusal::soft_cap), 30U);
  EXPECT_EQ(scene.world.events.launches.size(), 100U);

  EXPECT_EQ(scene.pool(1).stats(), neighbour);
  scene.act(1, {.buttons = fire_button});
  EXPECT_EQ(scene.pool(1).size(), 80U);
}

TEST(SessionPool, RoomCapBoundsAllPoolsTogether) {
  content::Game game = duel_with_shots_per_tick(70);
  game.max_bullets = 100;
  Scene scene(game);
  scene.join(0, Vec::units(100, 100));
  scene.join(1, Vec::units(100, 900));
  scene.act(0, {.buttons = fire_button});
  scene.act(1, {.buttons = fire_button});
  EXPECT_EQ(sim::player_bullet_stats(scene.world).active, 100U);
  EXPECT_EQ(scene.pool(1).stats().refused(Refusal::room_cap), 50U);
}

TEST(SessionPool, RefusedShotStillSpendsItsCooldown) {
  content::Game game = duel();
  game.weapons[0].rate = {.shots = 1, .ticks = 50};
  game.session_pool.hard_cap = 1;
  Scene scene(game);
  scene.join(0, Vec::units(100, 100));
  scene.act(0, {.buttons = fire_button});

  // The first bullet dies 120 ticks on. The shot refused at 100 keeps the weapon busy until 150.
  scene.run(149);
  EXPECT_EQ(scene.pool(0).stats().refused(Refusal::hard_cap), 2U);
  EXPECT_EQ(scene.pool(0).size(), 0U);
  scene.run();
  EXPECT_EQ(scene.pool(0).size(), 1U);
}

TEST(SessionPool, ColdPoolGrowsToItsPeakAndThenCreatesNothing) {
  content::Game game = duel();
  game.session_pool.prewarm = 0;
  game.weapons[0].rate = {.shots = 1, .ticks = 2};
  Scene scene(game);
  scene.join(0, Vec::units(100, 100));
  const pool::Stats& stats = scene.pool(0).stats();
  EXPECT_EQ(stats.created, 0U);

  scene.act(0, {.buttons = fire_button});
  scene.run(59);
  EXPECT_EQ(stats.created, 30U);
  scene.run(60);
  EXPECT_EQ(stats.created, 60U);
  scene.run(1000);
  EXPECT_EQ(stats.created, 60U);
  EXPECT_EQ(scene.pool(0).peak(), 60U);
  EXPECT_EQ(stats.reused, 500U);
}

TEST(SessionPool, WeaponAboveTheTickRateFiresExactlyItsRate) {
  content::Game game = duel();
  game.weapons[0].rate = {.shots = 250, .ticks = 60};
  game.session_pool = {.hard_cap = 1000, .soft_cap = 1000};
  Scene scene(game);
  scene.join(0, Vec::units(100, 100));
  scene.act(0, {.buttons = fire_button});
  scene.run(599);
  EXPECT_EQ(scene.pool(0).stats().taken, 2500U);
}

TEST(SessionPool, NewcomerGetsNoCreditForTheBulletsOfWhoeverHadTheSeat) {
  Scene scene(duel_with_shots_per_tick(15));
  scene.join(0, Vec::units(100, 100));
  scene.join(1, Vec::units(500, 100));
  scene.act(0, {.buttons = fire_button});
  scene.leave(0);
  scene.join(0, Vec::units(100, 900));
  EXPECT_EQ(sim::player_bullet_stats(scene.world).active, 15U);
  EXPECT_EQ(scene.pool(0).stats().taken, 0U);

  for (int tick = 0; tick < 60 && scene.avatar(1).alive(); ++tick) scene.run();
  ASSERT_EQ(scene.world.events.kills.size(), 1U);
  EXPECT_EQ(scene.world.events.kills[0].by.seat, std::nullopt);
  EXPECT_EQ(scene.player(0).kills, 0);

  scene.run(120);
  const pool::Stats total = sim::player_bullet_stats(scene.world);
  EXPECT_EQ(total.active, 0U);
  EXPECT_EQ(total.released, 15U);
  EXPECT_EQ(total.discarded, 100U);
  EXPECT_EQ(total.parked, 200U);
}

TEST(SessionPool, NewcomerIsNotSafeFromTheBulletsOfWhoeverHadTheSeat) {
  Scene scene;
  scene.join(0, Vec::units(100, 100));
  scene.launch(0, Vec::units(100, 100), 0);
  scene.leave(0);
  scene.join(0, Vec::units(300, 100));
  scene.run(30);
  EXPECT_EQ(scene.avatar(0).health(), 90);
}

TEST(SessionPool, ReferenceIntoAnEndedPoolNeverFindsItsSuccessorsBullet) {
  Scene scene;
  scene.join(0, Vec::units(100, 100));
  const sim::BulletRef old = scene.launch(0, Vec::units(100, 100), 0).value();
  scene.leave(0);
  scene.run(120);
  scene.join(0, Vec::units(100, 100));
  const sim::BulletRef fresh = scene.launch(0, Vec::units(100, 100), 0).value();
  ASSERT_EQ(fresh.pool, old.pool);
  ASSERT_EQ(fresh.handle.slot, old.handle.slot);
  EXPECT_EQ(sim::find_bullet(scene.world, old), nullptr);
  EXPECT_FALSE(sim::retire_bullet(scene.world, old));
}

}  // namespace
}  // namespace volley::test

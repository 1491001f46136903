#include <set>

#include <gtest/gtest.h>

#include "server/sim/collision/broad_phase.hpp"
#include "server/sim/collision/sweep.hpp"
#include "server/sim/entities/passes.hpp"
#include "tests/support/games.hpp"

namespace volley::test {
namespace {

TEST(Sweep, TouchIsExactAtTheRimAndAtBothEndsOfTheTick) {
  const Fixed reach = Fixed::units(20);
  const Vec motion = Vec::units(100, 0);
  const Vec least{{1}, {1}};
  EXPECT_EQ(sim::first_touch(Vec::units(-70, 0), motion, reach), whole_tick / 2);
  EXPECT_EQ(sim::first_touch(Vec::units(-50, 20), motion, reach), whole_tick / 2);
  EXPECT_EQ(sim::first_touch(Vec::units(-120, 0), motion, reach), whole_tick);
  EXPECT_EQ(sim::first_touch(Vec::units(20, 0), motion, reach), 0);
  EXPECT_FALSE(sim::first_touch(Vec::units(-50, 20) + least, motion, reach));
  EXPECT_FALSE(sim::first_touch(Vec::units(-120, 0) - least, motion, reach));
  EXPECT_FALSE(sim::first_touch(Vec::units(20, 0) + least, motion, reach));
  EXPECT_FALSE(sim::first_touch(Vec::units(30, 0), {}, reach));
}

TEST(Hits, FastBulletHitsOnlyTheFirstTargetItCrosses) {
  content::Game game = duel();
  first_motion(game).speed = Fixed::units(1000);
  Scene scene(game);
  scene.join(0, Vec::units(100, 100));
  scene.join(1, Vec::units(700, 100));
  scene.join(2, Vec::units(400, 100));
  scene.launch(0, Vec::units(100, 100), 0);
  scene.run(3);
  EXPECT_EQ(scene.avatar(0).health(), 100);
  EXPECT_EQ(scene.avatar(1).health(), 100);
  EXPECT_EQ(scene.avatar(2).health(), 90);
}

TEST(Hits, BulletHitsOnItsLastMoveAndNoFurther) {
  for (const auto& [target_x, health] : {std::pair(1320, 90), std::pair(1321, 100)}) {
    Scene scene;
    scene.join(0, Vec::units(100, 100));
    scene.join(1, Vec::units(target_x, 100));
    scene.launch(0, Vec::units(100, 100), 0);
    scene.run(120);
    EXPECT_EQ(scene.avatar(1).health(), health);
    EXPECT_EQ(scene.pool(0).size(), 0U);
  }
}

TEST(Hits, KillIsCreditedOnceAndTheVictimRespawnsAfterTheDelay) {
  Scene scene(duel_with_shots_per_tick(12));
  scene.join(0, Vec::units(100, 100));
  scene.join(1, Vec::units(130, 100));
  scene.act(0, {.buttons = fire_button});
  scene.act(0, {});
  EXPECT_FALSE(scene.avatar(1).alive());
  EXPECT_EQ(scene.player(0).kills, 1);
  EXPECT_EQ(scene.player(1).deaths, 1);
  EXPECT_EQ(scene.pool(0).size(), 2U) << "the bullets that were not needed fly on";

  scene.act(1, {.throttle = Intent::full_throttle, .buttons = fire_button});
  scene.run(118);
  EXPECT_EQ(scene.avatar(1).position(), Vec::units(130, 100));
  EXPECT_EQ(scene.pool(1).stats().taken, 0U);
  scene.run();
  EXPECT_EQ(scene.avatar(1).health(), 100);
}

TEST(Hits, KillGoesToTheBulletThatArrivedFirst) {
  content::Game game = duel();
  game.bullets[0].phases[0].damage = 100;
  Scene scene(game);
  scene.join(0, Vec::units(100, 100));
  scene.join(1, Vec::units(100, 900));
  scene.join(2, Vec::units(500, 500));
  scene.launch(0, Vec::units(472, 500), 0);
  scene.launch(1, Vec::units(522, 500), 180);
  scene.run();
  EXPECT_EQ(scene.player(0).kills, 0);
  EXPECT_EQ(scene.player(1).kills, 1);
}

TEST(Hits, RulesMayChangeOrCancelAHit) {
  struct Shields : sim::Rules {
    std::optional<sim::Health> on_hit(sim::World& /*world*/, const sim::Hit& hit) override {
      if (hit.target.seat == 1) return std::nullopt;
      return 3 * hit.damage;
    }
  } rules;
  Scene scene;
  scene.rules = &rules;
  for (const Seat seat : {Seat{0}, Seat{1}, Seat{2}}) {
    scene.join(seat, Vec::units(100 + 200 * seat, 100));
  }
  scene.launch(0, Vec::units(100, 100), 0);
  scene.run(60);
  EXPECT_EQ(scene.avatar(1).health(), 100);
  EXPECT_EQ(scene.avatar(2).health(), 70);
}

TEST(Hits, EachBulletMovesOnceATickWhateverSpawnsOrDiesDuringIt) {
  struct Shrapnel : sim::Rules {
    std::optional<sim::Health> on_hit(sim::World& world, const sim::Hit& hit) override {
      sim::retire_bullet(world, hit.attack.bullet);
      for (const int degrees : {80, 100}) {
        sim::launch_bullet(world, hit.attack.bullet.pool, pool::Cap::soft,
                           {.origin = Vec::units(400, 200), .angle = Angle::degrees(degrees)});
      }
      return 0;
    }
  } rules;
  Scene scene;
  scene.rules = &rules;
  scene.join(0, Vec::units(100, 100));
  scene.join(1, Vec::units(400, 100));
  scene.act(0, {.buttons = fire_button});
  const sim::BulletPool& bullets = scene.pool(0);
  for (int tick = 0; tick < 300; ++tick) {
    scene.run();
    for (pool::Row row = 0; row < bullets.size(); ++row) {
      const Launch& launch = bullets.at<sim::column::Life>(row).launch;
      ASSERT_EQ(sim::position_of(bullets, row),
                launch.origin + sim::velocity_of(bullets, row) * (scene.world.tick - launch.tick));
    }
  }
  EXPECT_GT(bullets.peak(), 80U);
}

using Touches = std::multiset<std::pair<std::uint32_t, Seat>>;

Touches touches_by_brute_force(Scene& scene) {
  Touches touches;
  const sim::BulletPool& bullets = scene.pool(0);
  for (pool::Row row = 0; row < bullets.size(); ++row) {
    const Launch& launch = bullets.at<sim::column::Life>(row).launch;
    const Vec step = sim::velocity_of(bullets, row);
    const auto edge = scene.game.arena.cast(launch.origin, launch.origin + step);
    const Fixed reach = scene.game.player_kind().radius +
                        scene.game.bullets[launch.kind].ballistics.phases[0].radius;
    for (Seat seat = 1; seat < static_cast<Seat>(scene.game.max_players); ++seat) {
      const Body body{scene.avatar(seat).position(), scene.avatar(seat).velocity()};
      const auto moment =
          sim::first_touch(launch.origin - (body.position - body.step), step - body.step, reach);
      if (moment && (!edge || *moment <= edge->moment)) touches.emplace(launch.id.value, seat);
    }
  }
  return touches;
}

TEST(Grid, FindsExactlyTheContactsThatBruteForceDoes) {
  sim::Random random{1};
  const auto length = [&](int most) { return Fixed{random.between(1, most * Fixed::one)}; };
  const auto angle = [&] { return Angle{static_cast<std::uint16_t>(random.next())}; };
  std::size_t found = 0;
  for (int round = 0; round < 200; ++round) {
    content::Game game = duel();
    game.arena = Arena(Vec::units(random.between(150, 700), random.between(150, 700)));
    game.session_pool = {.hard_cap = 2000, .soft_cap = 2000};
    game.player_kind().radius = length(40);
    game.player_kind().speed = length(round % 3 == 0 ? 100 : 5);
    game.bullets = {{.ballistics = {{{.speed = length(30), .radius = length(10)}}, 9}},
                    {.ballistics = {{{.speed = length(round % 2 == 0 ? 600 : 40),
                                      .radius = length(round % 5 == 0 ? 90 : 10)}},
                                    9}}};
    // A full room is spread out, since a bullet lists only its first few contacts.
    const bool is_full = round % 20 == 1;
    const int side = is_full ? 2100 : 700;
    game.max_players = is_full ? max_seats : 8;
    if (is_full) game.arena = Arena(Vec::units(side, side));
    Scene scene(game);
    const auto anywhere = [&] { return game.arena.snap({length(side), length(side)}); };
    for (Seat seat = 0; seat < static_cast<Seat>(game.max_players); ++seat)
      scene.join(seat, anywhere());
    for (Seat seat = 0; seat < static_cast<Seat>(game.max_players); ++seat)
      scene.player(seat).intent = {angle(), {}, 255};
    for (int bullet = 0; bullet < 2000; ++bullet) {
      sim::launch_bullet(scene.world, scene.player(0).pool, pool::Cap::hard,
                         {static_cast<BulletKindIndex>(bullet % 2), anywhere(), angle()});
    }

    scene.world.tick = scene.world.tick + 1;
    sim::move_entities(scene.world);
    sim::index_targets(scene.world);
    sim::move_bullets_and_list_contacts(scene.world);
    Touches listed;
    for (const sim::Contact& contact : scene.world.scratch.contacts) {
      listed.emplace(contact.id.value, contact.target->entity.seat.value());
    }
    ASSERT_TRUE(listed == touches_by_brute_force(scene)) << "round " << round;
    found += listed.size();
  }
  EXPECT_GT(found, 10'000U);
}

}  // namespace
}  // namespace volley::test

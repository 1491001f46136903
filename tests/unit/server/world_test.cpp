// Teams, dashes, enemies, waves and pickups.
#include <cmath>

#include "tests/support/range.hpp"

namespace volley::test {
namespace {

using Teams = Range;
using Dashes = Range;
using Enemies = Range;
using Pickups = Range;

TEST_F(Teams, NewcomersFillTheSmallestAndBulletsPassThroughTeammates) {
  Scene& scene = load("\n[room]\nteams = ['red', 'blue']");
  scene.join(1, at(200, 0));
  scene.join(2, at(100, 0));
  EXPECT_EQ(scene.player(1).team, 1);
  EXPECT_EQ(scene.player(2).team, 0);
  scene.fire(0, 0);
  scene.leave(0);
  scene.run(30);
  EXPECT_EQ(scene.avatar(2).health(), 100);
  EXPECT_EQ(scene.avatar(1).health(), 90);
}

TEST_F(Teams, FriendlyFireHurtsButScoresNothingAndDrawsNoHoming) {
  Scene& scene = load("damage = 100\nhoming = {}\n[room]\nteams = ['all']\nfriendly_fire = true");
  scene.join(1, at(200, 0));
  scene.join(2, at(100, 60));
  scene.fire(0, 0);
  scene.run(30);
  EXPECT_FALSE(scene.avatar(1).alive());
  EXPECT_EQ(scene.avatar(0).health() + scene.avatar(2).health(), 200);
  EXPECT_EQ(scene.player(0).kills, 0);
}

TEST_F(Dashes, CoverTheirDistanceInOneDirectionAndThenCoolDown) {
  Scene& scene = load("\n[player.dash]\nspeed = 1200\nduration = 0.1\ncooldown = 1");
  scene.act(0, {.aim = Angle::degrees(90), .buttons = dash_button});
  scene.act(0, {.buttons = dash_button});
  scene.run(58);
  EXPECT_EQ(scene.avatar(0).position(), at(0, 120));
  scene.run();
  EXPECT_EQ(scene.avatar(0).position(), at(20, 120));
}

TEST_F(Dashes, NothingHitsUntilTheInvulnerabilityEnds) {
  Scene& scene = load(R"(speed = 0
radius = 500
    zone = { interval = 0.001 }
[player.dash]
    speed = 60
    duration = 0.1
    invulnerable = 0.5
[bullets.slug]
    speed = 600
    lifetime = 1
    radius = 4
    damage = 50)");
  scene.join(1, at(100, 0));
  scene.fire(0, 0);
  const sim::BulletRef slug = scene.fire(0, 0, "slug");
  scene.act(1, {.buttons = dash_button});
  scene.run(29);
  EXPECT_EQ(scene.avatar(1).health(), 100);
  EXPECT_TRUE(scene.is_alive(slug));
  scene.run();
  EXPECT_EQ(scene.avatar(1).health(), 90);
}

TEST_F(Enemies, ChaseKeepTheirDistanceOrStand) {
  Scene& scene = load(R"(
[enemies]
    hound = { radius = 10, speed = 300, health = 5, touch_damage = 7, touch_interval = 1 }
    blind = { radius = 10, speed = 300, health = 5, sight = 400 }
    scout = { radius = 10, speed = 300, health = 5, move = "keep_distance", distance = 250 })");
  const std::array all{scene.spawn(at(600, 0), "hound"), scene.spawn(at(0, -500), "blind"),
                       scene.spawn(at(-700, 0), "scout"), scene.spawn(at(0, 50), "scout"),
                       scene.spawn(at(300, 300))};
  scene.run(200);
  std::vector<std::int64_t> distances;
  distances.reserve(all.size());
  for (const sim::EntityRef& enemy : all)
    distances.push_back(std::lround(distance(scene.entity(enemy).position(), at(0, 0))));
  EXPECT_THAT(distances, ElementsAre(13, 500, 250, 250, 424));
  EXPECT_EQ(scene.avatar(0).health(), 100 - 2 * 7);
}

TEST_F(Enemies, HordeDoesNotMergeIntoOnePoint) {
  Scene& scene = load("\n[enemies.hound]\nradius = 10\nspeed = 100\nhealth = 5");
  const std::array pair{scene.spawn(at(900, 0), "hound"), scene.spawn(at(900, 0), "hound")};
  scene.run(240);
  EXPECT_GT(distance(scene.entity(pair[0]).position(), scene.entity(pair[1]).position()), 5);
}

TEST_F(Enemies, FireFromTheRoomsPoolThroughEachOtherAndOnlyAtWhatTheySee) {
  Scene& scene =
      load("damage = 50\n[enemies.tower]\nmove = 'stand'\nradius = 16\nhealth = 5\nweapon = 'gun'",
           {wall(800, 900, 810, 1100)});
  for (const Vec place : {at(400, 0), at(-400, 0), at(0, 700)}) scene.spawn(place, "tower");
  const auto between = dummies({at(200, 0)});
  const std::vector<Launch> launches = launches_in(99);
  ASSERT_EQ(launches.size(), 2U);
  EXPECT_EQ(launches[1].origin, at(400, 0));
  EXPECT_EQ(launches[1].seat, no_seat);
  EXPECT_THAT(damage(between), ElementsAre(0));
  ASSERT_EQ(scene.world.events.kills.size(), 1U);
  EXPECT_TRUE(scene.world.events.kills[0].by_enemy);
  EXPECT_EQ(scene.world.pools[sim::World::enemy_pool]->bullets.stats().taken, 2U);
  EXPECT_EQ(scene.pool(0).stats().taken, 0U);
}

TEST_F(Enemies, BulletPoolHoldsTwentyThousand) {
  Scene& scene = load(
      "speed = 6\nlifetime = 9\n[weapons.gun]\npellets = 250\n"
      "[enemies.tower]\nmove = 'stand'\nradius = 16\nhealth = 5\nweapon = 'gun'",
      {}, "60");
  scene.spawn(at(400, 0), "tower");
  scene.run(81);
  const pool::Stats& stats = scene.world.pools[sim::World::enemy_pool]->bullets.stats();
  EXPECT_EQ(stats.active, 20'000U);
  EXPECT_EQ(stats.refused(pool::Refusal::hard_cap), 250U);
}

TEST_F(Enemies, KindStopsAtItsMaxWhichIs250UnlessSet) {
  Scene& scene = load(R"(
[enemies]
    hound = { radius = 10, speed = 1, health = 5 }
    rare = { radius = 10, speed = 1, health = 5, max = 3, prewarm = 2 }
[[waves]]
    delay = 1
    enemies = { hound = 300, rare = 5 })");
  sim::EntityPool& hounds = pool_of(scene.world, "hound");
  const sim::EntityPool& rare = pool_of(scene.world, "rare");
  EXPECT_EQ(rare.stats().parked, 2U);
  scene.run(60);
  EXPECT_EQ(hounds.size(), 250U);
  EXPECT_EQ(hounds.stats().refused(pool::Refusal::hard_cap), 50U);
  EXPECT_EQ(rare.size(), 3U);
  for (pool::Row row = 0; row < hounds.size(); ++row)
    EXPECT_GT(distance(hounds[row].position(), at(0, 0)), 300);
}

TEST_F(Enemies, WavesComeInOrderWaitToBeClearedAndRepeat) {
  Scene& scene = load(R"(
[room]
    repeat_waves = true
[[waves]]
    delay = 1
    interval = 0.5
    enemies = { dummy = 2 }
[[waves]]
    delay = 2
    enemies = { dummy = 5 }
    until_cleared = false)");
  sim::EntityPool& pool = pool_of(scene.world, "dummy");
  const auto taken_after = [&](int ticks) {
    scene.run(ticks);
    return pool.stats().taken;
  };
  EXPECT_THAT((std::array{taken_after(58), taken_after(1), taken_after(30), taken_after(500)}),
              ElementsAre(0, 1, 2, 2));
  while (pool.size() > 0) pool.release(pool[0]);
  EXPECT_THAT((std::array{taken_after(120), taken_after(1), taken_after(60)}),
              ElementsAre(2, 7, 8));
  EXPECT_EQ(scene.world.waves.begun, 3U);
}

TEST_F(Pickups, KillIsCreditedAndDropsAMedkitThatWaitsUntilItIsNeeded) {
  Scene& scene = load(R"(
[pickups]
    medkit = { heal = 30, radius = 50 }
    never = { heal = 1 }
[enemies.imp]
    move = "stand"
    radius = 16
    health = 10
    drops = { medkit = 1, never = 0 })");
  scene.spawn(at(50, 0), "imp");
  scene.fire(0, 0);
  scene.run(30);
  EXPECT_EQ(scene.player(0).kills, 1);
  EXPECT_EQ(pool_of(scene.world, "medkit").size(), 1U);
  EXPECT_EQ(pool_of(scene.world, "never").size(), 0U);
  scene.avatar(0).health() = 80;
  scene.run();
  EXPECT_EQ(scene.avatar(0).health(), 100);
  EXPECT_EQ(pool_of(scene.world, "medkit").stats().parked, 1U);
}

TEST_F(Pickups, WeaponTakesItsSlotAndIsLostOnDeathUnlessTheGameKeepsIt) {
  for (const bool keeps : {false, true}) {
    Scene& scene = load(std::string(R"(damage = 100
[weapons]
      gun.slot = 1
      rifle = { bullet = "shot", shots_per_second = 2, slot = 1 }
[pickups.crate]
      weapon = "rifle"
      modifiers = { caps = 7 }
[player]
      keep_pickups = )") +
                        (keeps ? "true" : "false"));
    sim::spawn_entity(scene.world, 1, at(0, 0));
    scene.join(1, at(100, 0));
    const auto weapon = [&] {
      return scene.game.weapons[scene.avatar(0).get<Arms>().begin()->weapon].name;
    };
    EXPECT_EQ(scene.avatar(0).get<Arms>().size(), 1U);
    EXPECT_EQ(weapon(), "rifle");
    scene.fire(1, 180);
    scene.run(200);
    EXPECT_EQ(weapon(), keeps ? "rifle" : "gun");
    EXPECT_EQ(scene.pool(0).caps().hard_cap(), keeps ? 87U : 80U);
  }
}

TEST_F(Pickups, ThoseThatAppearByThemselvesExpireAndKeepToTheirMax) {
  Scene& scene = load("\n[pickups.medkit]\nheal = 1\nevery = 1\nlifetime = 3.5\nmax = 2");
  scene.run(299);
  const pool::Stats& stats = pool_of(scene.world, "medkit").stats();
  EXPECT_EQ(stats.taken, 3U);
  EXPECT_EQ(stats.reused, 1U);
  EXPECT_EQ(stats.refused(pool::Refusal::hard_cap), 2U);
}

TEST(PickupSpot, RefillsAfterItsDelay) {
  content::Game game = range_game(
      "bullets.shot = { lifetime = 1, radius = 1, damage = 1 }\n"
      "pickups.coin = { respawn_delay = 2, lifetime = 1 }");
  const Vec spot = Vec::units(500, 500);
  game.pickup_spots = {{index_of(game.entities, "coin"), {Box::around(spot, spot)}}};
  Scene scene(game);
  scene.run(200);
  EXPECT_EQ(pool_of(scene.world, "coin").size(), 1U);
  scene.join(0, spot);
  scene.run(120);
  EXPECT_EQ(pool_of(scene.world, "coin").stats().taken, 1U);
  scene.run();
  EXPECT_EQ(pool_of(scene.world, "coin").stats().taken, 2U);
}

}  // namespace
}  // namespace volley::test

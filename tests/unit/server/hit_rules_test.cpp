// The behaviours that decide what a bullet does to others, and the compounds built from them.
#include "server/sim/entities/parts/stats.hpp"
#include "tests/support/random_arsenal.hpp"
#include "tests/support/range.hpp"

namespace volley::test {
namespace {

using HitRules = Range;

const std::string spark = "\n[bullets.spark]\nspeed = 60\nlifetime = 5\nradius = 1\ndamage = 1\n";

TEST_F(HitRules, PierceHitsEachOnceAndGivesItsHitSetBack) {
  Scene& scene = load("speed = 120\nlifetime = 9\npierce = { targets = 30 }");
  std::vector<Vec> line;
  for (int x = 100; x < 420; x += 10) line.push_back(at(x, 0));
  const auto targets = dummies(line);
  scene.fire(0, 0);
  scene.run(185);
  EXPECT_EQ(scene.world.hit_sets.size(), 3U);
  scene.run(100);

  std::vector<int> expected(31, 10);
  expected.push_back(0);
  EXPECT_EQ(damage(targets), expected);
  EXPECT_EQ(scene.world.hit_sets.stats().parked, 3U);
}

TEST_F(HitRules, BulletThatCanGetNoHitSetEndsAndIsCounted) {
  Scene& scene = load("pierce = { targets = 5 }\n[pools.hit_sets]\nmax = 1");
  const auto targets = dummies({at(100, 0), at(200, 0)});
  scene.fire(0, 0);
  scene.fire(0, 0);
  scene.run(30);
  EXPECT_THAT(damage(targets), ElementsAre(20, 10));
  EXPECT_EQ(scene.world.hit_sets.stats().refused(pool::Refusal::hard_cap), 1U);
}

TEST_F(HitRules, ZoneHurtsAllInItAtItsInterval) {
  Scene& scene = load("speed = 0\nradius = 100\nzone = { interval = 0.5 }");
  const auto targets = dummies({at(116, 0), at(0, -50), at(117, 0)});
  scene.fire(0, 0);
  scene.run(200);
  EXPECT_THAT(damage(targets), ElementsAre(40, 40, 0));
}

const std::string mine = R"(lifetime = 5
  solid = false
  blast = { radius = 100, on = ["trigger"] }
  phases = [{ at = 0.5, speed = 0 }, { at = 2, proximity = { radius = 40 } }])";

TEST_F(HitRules, MineFliesAnchorsAndTriggersOnlyOnceArmed) {
  Scene& scene = load(mine);
  const auto targets = dummies({at(150, 0), at(300, 30), at(300, -100)});
  const sim::BulletRef bullet = scene.fire(0, 0);
  scene.run(120);
  EXPECT_EQ(scene.position(bullet), at(300, 0));
  EXPECT_THAT(damage(targets), ElementsAre(0, 0, 0));
  scene.run();
  EXPECT_THAT(damage(targets), ElementsAre(0, 10, 10));
  EXPECT_FALSE(scene.is_alive(bullet));
}

TEST_F(HitRules, MineThatNobodyNearsExpiresQuietly) {
  Scene& scene = load(mine);
  const auto targets = dummies({at(300, 57)});
  const sim::BulletRef bullet = scene.fire(0, 0);
  scene.run(299);
  EXPECT_TRUE(scene.is_alive(bullet));
  scene.run();
  EXPECT_FALSE(scene.is_alive(bullet));
  EXPECT_THAT(damage(targets), ElementsAre(0));
}

TEST_F(HitRules, GravityWellWaitsThenPullsThenBursts) {
  Scene& scene = load(R"(lifetime = 10
    solid = false
    phases = [{ at = 0.5, speed = 0, proximity = { radius = 50 } },
              { at = 9, proximity = false, pull = { radius = 300, speed = 240 }, blast = { radius = 40 } }])");
  const auto far = dummies({at(300, 250), at(300, -400)});
  scene.fire(0, 0);
  scene.run(100);
  EXPECT_EQ(scene.entity(far[0]).position(), at(300, 250));

  const auto near = dummies({at(350, 0)});
  scene.run(60);
  EXPECT_LT(distance(scene.entity(far[0]).position(), at(300, 0)), 20);
  EXPECT_THAT(damage(far), ElementsAre(0, 0));
  scene.run();
  EXPECT_THAT(damage(far), ElementsAre(10, 0));
  EXPECT_THAT(damage(near), ElementsAre(10));
}

TEST_F(HitRules, PeriodicFiresARingOnItsTimer) {
  Scene& scene = load(
      "speed = 60\nperiodic = { interval = 0.5, bullet = 'spark', pellets = 4, spread = 360 }" +
      spark);
  scene.fire(0, 0);
  const std::vector<Launch> launches = launches_in(200);
  ASSERT_EQ(launches.size(), 16U);
  EXPECT_EQ(launches[5].origin, at(60, 0));
  EXPECT_EQ(launches[5].angle, Angle::degrees(90));
}

TEST_F(HitRules, BurstFiresItsTimedShotsAtTheNearestFoe) {
  Scene& scene = load(
      "speed = 0\nburst = { bullet = 'spark', shots = 3, interval = 0.1, delay = 0.5 }" + spark);
  dummies({at(0, -200), at(300, 0)});
  const Tick start = scene.world.tick;
  scene.fire(0, 0);
  std::vector<int> ages;
  for (const Launch& launch : launches_in(120)) {
    ages.push_back(launch.tick - start);
    EXPECT_EQ(launch.angle, Angle::degrees(270));
  }
  EXPECT_THAT(ages, ElementsAre(30, 36, 42));
}

TEST_F(HitRules, SplitLeavesFromThePointOfTheHitAndSparesThatTarget) {
  Scene& scene = load("split = { bullet = 'spark', pellets = 2, spread = 20, on = 'hit' }" + spark);
  const auto targets = dummies({at(105, 0), at(150, 0)});
  scene.fire(0, 0);
  scene.fire(0, 180);
  const std::vector<Launch> launches = launches_in(150);
  ASSERT_EQ(launches.size(), 2U);
  EXPECT_EQ(launches[0].origin, at(85, 0));
  EXPECT_THAT(damage(targets), ElementsAre(10, 2));
}

TEST_F(HitRules, NothingAimsOrHomesAtWhatItCannotHit) {
  for (const char* bullet : {"split = { bullet = 'bit', on = 'hit', aimed = true }",
                             "split = { bullet = 'seeker', on = 'hit' }",
                             "pierce = { targets = 1 }\nhoming = { turn_rate = 3600 }"}) {
    Scene& scene = load(bullet + std::string(R"(
[bullets]
      bit = { speed = 600, lifetime = 1, radius = 1, damage = 10 }
      seeker = { speed = 600, lifetime = 1, radius = 1, damage = 10, homing = { turn_rate = 3600 } })"));
    const auto targets = dummies({at(100, 0), at(100, 300)});
    scene.fire(0, 0);
    scene.run(60);
    EXPECT_THAT(damage(targets), ElementsAre(10, 10)) << bullet;
  }
}

TEST_F(HitRules, LaterPhaseIsNotBoundByWhomAnEarlierOneHitOrChased) {
  Scene& scene = load(
      "pierce = { targets = 9 }\nhoming = {}\nphases = [{ at = 0.5, tracking = { cooldown = 9 } "
      "}]");
  const auto targets = dummies({at(100, 0), at(500, 0)});
  scene.fire(0, 0);
  scene.run(28);
  sim::release_entity(scene.world, targets[1]);
  scene.run(60);
  EXPECT_EQ(scene.damage_to(targets[0]), 20);
}

TEST_F(HitRules, HugeBulletInACrowdListsOnlyAFewContactsAndHitsOne) {
  Scene& scene = load("radius = 500");
  const auto crowd = dummies(std::vector(1000, at(100, 0)));
  scene.fire(0, 0);
  scene.run();
  EXPECT_EQ(scene.world.scratch.contacts.size(), 8U);
  EXPECT_EQ(scene.damage_to(crowd[0]), 10);
  EXPECT_EQ(std::ranges::count(damage(crowd), 0), 999);
}

TEST_F(HitRules, BulletThatSplitsForEverStopsAtTheSoftCap) {
  Scene& scene =
      load("speed = 30\nlifetime = 0.1\nsplit = { bullet = 'shot', pellets = 3, spread = 360 }");
  scene.fire(0, 0);
  scene.run(600);
  EXPECT_EQ(scene.pool(0).peak(), 100U);
  EXPECT_GT(scene.pool(0).size(), 90U);
  EXPECT_GT(scene.pool(0).stats().refused(pool::Refusal::soft_cap), 10'000U);
  EXPECT_EQ(scene.pool(0).stats().refused(pool::Refusal::hard_cap), 0U);
}

TEST_F(HitRules, HomingPiercingBulletLeavesAToxicZone) {
  Scene& scene = load(R"(homing = { turn_rate = 3600 }
    pierce = { targets = 1 }
    split = { bullet = "toxin", on = "hit" }
[bullets.toxin]
    lifetime = 1
    radius = 50
    damage = 1
    zone = { interval = 0.25 })");
  const auto targets = dummies({at(0, 200), at(0, 230), at(45, 240)});
  scene.fire(0, 0);
  scene.run(200);
  EXPECT_THAT(damage(targets), ElementsAre(14, 14, 4));
}

TEST_F(HitRules, ChainJumpsWithItsDelayAndFalloffAndNeverToOneTwice) {
  Scene& scene =
      load("damage = 80\nchain = { jumps = 3, range = 150, delay = 0.1, falloff = 0.5 }");
  const auto targets = dummies({at(100, 0), at(100, 60), at(100, 200), at(100, 300), at(100, 400)});
  scene.fire(0, 0);
  std::vector<std::pair<int, Vec>> beams;
  for (int tick = 1; tick <= 60; ++tick) {
    scene.run();
    for (const Flash& beam : scene.world.events.flashes) beams.emplace_back(tick, beam.to);
  }
  EXPECT_THAT(damage(targets), ElementsAre(80, 40, 20, 10, 0));
  EXPECT_THAT(beams, ElementsAre(std::pair(14, at(100, 60)), std::pair(20, at(100, 200)),
                                 std::pair(26, at(100, 300))));
  EXPECT_EQ(scene.world.chains.size() + scene.world.hit_sets.size(), 0U);
}

TEST_F(HitRules, ChainKeepsToItsRangeForOneJumpAndForAll) {
  for (const auto& [ranges, last] :
       {std::pair("range = 119", 0), std::pair("range = 120", 10),
        std::pair("total_range = 219", 0), std::pair("total_range = 220", 10)}) {
    Scene& scene = load(std::string("chain = { jumps = 9, delay = 0, ") + ranges + " }");
    const auto targets = dummies({at(100, 0), at(100, 100), at(100, 220)});
    scene.fire(0, 0);
    scene.run(8);
    EXPECT_THAT(damage(targets), ElementsAre(10, 10, last)) << ranges;
  }
}

TEST_F(HitRules, ChainStartsOnlyFromTheFirstHitAndOutlivesItsShooter) {
  Scene& scene = load("pierce = { targets = 1 }\nchain = { jumps = 1, range = 60, delay = 1 }");
  const auto targets = dummies({at(100, 0), at(100, 50), at(300, 0), at(300, 50)});
  scene.fire(0, 0);
  scene.leave(0);
  scene.run(100);
  EXPECT_THAT(damage(targets), ElementsAre(10, 10, 10, 0));
  EXPECT_EQ(sim::player_bullet_stats(scene.world).parked, 0U);
}

TEST_F(HitRules, EffectSlowsItsTargetDoesNotStackAndEndsByItself) {
  Scene& scene = load("effect = { name = 'slow' }\n[effects.slow]\nduration = 1\nspeed = 0.25");
  scene.join(1, at(25, 0));
  scene.fire(0, 0);
  scene.fire(0, 0);
  scene.run();
  scene.act(1, {.throttle = 255});
  scene.run(59);
  EXPECT_EQ(scene.avatar(1).position(), at(85, 0));
  scene.run(10);
  EXPECT_EQ(scene.avatar(1).position(), at(125, 0));
}

TEST_F(HitRules, EffectCanHastenTheOwner) {
  Scene& scene =
      load("effect = { name = 'haste', to = 'owner' }\n[effects.haste]\nduration = 1\nrate = 3", {},
           "10");
  const auto targets = dummies({at(25, 0)});
  scene.fire(0, 0);
  scene.run();
  EXPECT_EQ(sim::parts::Stats::of(scene.entity(targets[0])), sim::Modifiers{});
  scene.player(0).intent = {.aim = Angle::degrees(180), .buttons = fire_button};
  EXPECT_EQ(launches_in(60).size(), 30U);
  EXPECT_EQ(launches_in(60).size(), 10U);
}

TEST(Behaviours, EachHasARowInTheManualThatNamesItsKeys) {
  const std::string manual = read_file(VOLLEY_SOURCE_DIR "/docs/behaviours.md");
  const std::string patterns = manual.substr(manual.find("## Patterns"));
  for (const sim::BehaviourType& type : sim::behaviour_types()) {
    const std::size_t start = manual.find("\n| `" + std::string(type.name) + "` |");
    ASSERT_NE(start, std::string::npos) << type.name;
    std::string row = manual.substr(start, manual.find('\n', start + 1) - start);
    if (row.find("pattern") != std::string::npos) row += patterns;
    for (const std::string& key : parameters_of(type))
      EXPECT_THAT(row, testing::HasSubstr("`" + key));
  }
}

}  // namespace
}  // namespace volley::test

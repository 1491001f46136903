// Patterns, caps, modifiers, and carrying several weapons.
#include <cmath>
#include <set>

#include "server/sim/entities/parts/stats.hpp"
#include "server/sim/entities/parts/weapons.hpp"
#include "tests/support/range.hpp"

namespace volley::test {
namespace {

class Weapons : public Range {
 protected:
  // In whole degrees.
  std::vector<int> angles_in(int ticks) {
    std::vector<int> angles;
    for (const Launch& launch : launches_in(ticks)) {
      angles.push_back(
          static_cast<int>(std::lround(launch.angle.as_turn() * 360.0 / Angle::full_turn)));
    }
    return angles;
  }

  Scene& hold_fire(const std::string& keys, std::string_view rate = "1") {
    Scene& scene = load("\n[weapons.gun]\n" + keys, {}, rate);
    scene.player(0).intent = {.aim = Angle::degrees(10), .buttons = fire_button};
    return scene;
  }
};

TEST_F(Weapons, SpreadRingAndSpiral) {
  hold_fire("pellets = 3\nspread = 40");
  EXPECT_THAT(angles_in(1), ElementsAre(-10, 10, 30));
  hold_fire("pellets = 4\nspread = 360");
  EXPECT_THAT(angles_in(1), ElementsAre(10, 100, -170, -80));
  hold_fire("spiral = 25", "60");
  EXPECT_THAT(angles_in(4), ElementsAre(0, 25, 50, 75));
}

TEST_F(Weapons, AimedFiresAtTheNearestFoeInRangeAndOtherwiseWaits) {
  hold_fire("aimed = true\nrange = 300");
  dummies({at(0, 301)});
  EXPECT_THAT(angles_in(30), ElementsAre());
  dummies({at(-200, 200), at(0, -290)});
  EXPECT_THAT(angles_in(1), ElementsAre(135));
}

TEST_F(Weapons, JitterStaysInItsBoundsAndRepeatsWithTheSeed) {
  hold_fire("jitter = 5", "60");
  const std::vector<int> first = angles_in(70);
  EXPECT_EQ(std::ranges::min(first), 5);
  EXPECT_EQ(std::ranges::max(first), 15);
  hold_fire("jitter = 5", "60");
  EXPECT_EQ(angles_in(70), first);
}

TEST_F(Weapons, TwelvePelletsWithFivePlacesLeftLaunchFiveAndCountSeven) {
  Scene& scene = hold_fire("pellets = 12");
  for (int bullet = 0; bullet < 75; ++bullet) scene.fire(0, 0);
  EXPECT_EQ(launches_in(1).size(), 5U);
  EXPECT_EQ(scene.pool(0).stats().refused(pool::Refusal::hard_cap), 7U);
}

TEST_F(Weapons, RetiringTheOldestKeepsTheNewestAndTouchesNoOtherBullet) {
  Scene& scene = hold_fire("at_cap = 'retire_oldest'\n[pools.session]\nhard_cap = 4", "60");
  const sim::BulletRef other = scene.fire(0, 0);
  EXPECT_EQ(launches_in(50).size(), 50U);
  std::set<std::uint32_t> alive;
  for (pool::Row row = 0; row < scene.pool(0).size(); ++row) {
    alive.insert(scene.pool(0).at<sim::column::Life>(row).launch.id.value);
  }
  EXPECT_THAT(alive, ElementsAre(0, 48, 49, 50));
  EXPECT_TRUE(scene.is_alive(other));
  EXPECT_THAT(scene.pool(0).stats().refusals, testing::Each(0));
}

TEST_F(Weapons, NothingIsRetiredForAShotThatALoweredCapWouldRefuseAnyway) {
  Scene& scene = hold_fire("at_cap = 'retire_oldest'", "60");
  scene.run(20);
  scene.pool(0).set_max(5);
  scene.run(10);
  EXPECT_EQ(scene.pool(0).size(), 20U);
}

TEST_F(Weapons, ShotLargerThanTheCapDoesNotRetireItsOwnPellets) {
  Scene& scene = hold_fire("at_cap = 'retire_oldest'\npellets = 6\n[pools.session]\nhard_cap = 4");
  EXPECT_EQ(launches_in(61).size(), 8U);
  EXPECT_EQ(scene.pool(0).stats().refused(pool::Refusal::hard_cap), 4U);
}

TEST_F(Weapons, EachWeaponHasItsOwnButtonAndTiming) {
  Scene& scene = load(R"(
[weapons]
    second = { bullet = "shot", shots_per_second = 5, button = "alt_fire" }
    third = { bullet = "shot", shots_per_second = 20, button = "none" })");
  for (const char* name : {"second", "third"}) {
    EXPECT_TRUE(sim::parts::Weapons::give(scene.world, scene.avatar(0),
                                          index_of(scene.game.weapons, name)));
  }
  EXPECT_EQ(launches_in(60).size(), 20U);
  scene.player(0).intent = {.buttons = alt_fire_button};
  EXPECT_EQ(launches_in(60).size(), 25U);
  scene.player(0).intent = {.buttons = fire_button};
  EXPECT_EQ(launches_in(60).size(), 21U);
}

TEST_F(Weapons, ModifiersChangeRatePelletsAndCapsOfOnePlayer) {
  Scene& scene = hold_fire("", "10");
  scene.join(1, at(0, 500));
  scene.run(5);
  sim::parts::Stats::add_modifiers(scene.world, scene.avatar(0),
                                   {.rate = {Ratio::one * 5 / 2}, .pellets = 2, .caps = 100});
  EXPECT_EQ(launches_in(60).size(), 75U);
  scene.run(120);
  EXPECT_NEAR(scene.pool(0).size(), 75 * 1.77, 3) << "each takes 1.77 seconds to the edge";
  EXPECT_EQ(scene.pool(0).caps().hard_cap(), 180U);
  EXPECT_EQ(scene.pool(0).caps().soft_cap(), 200U);
  EXPECT_EQ(scene.pool(1).caps().hard_cap(), 80U);
}

TEST_F(Weapons, DamageIsFixedAtLaunchAndHandedDownToSubBullets) {
  Scene& scene = load("lifetime = 0.2\nsplit = { bullet = 'shot', on = 'expiry' }", {}, "0.1");
  const auto targets = dummies({at(300, 0)});
  sim::parts::Stats::add_modifiers(scene.world, scene.avatar(0), {.damage = {Ratio::one * 3}});
  scene.act(0, {.buttons = fire_button});
  sim::parts::Stats::add_modifiers(scene.world, scene.avatar(0), {.damage = {Ratio::one * 5}});
  scene.run(40);
  EXPECT_THAT(damage(targets), ElementsAre(30));
}

}  // namespace
}  // namespace volley::test

// Magazines, reloading, charging, switching and beams.
#include "tests/support/range.hpp"

namespace volley::test {
namespace {

class Handling : public Range {
 protected:
  /// Returns the ticks, from 1, in which something is launched while those buttons are held.
  static std::vector<int> shots_while(Scene& scene, Buttons buttons, int ticks) {
    std::vector<int> shots;
    for (int tick = 1; tick <= ticks; ++tick) {
      scene.act(0, {.buttons = buttons});
      if (!scene.world.events.launches.empty()) shots.push_back(tick);
    }
    return shots;
  }
};

constexpr Buttons first_extra = 8;

TEST_F(Handling, EmptyMagazineReloadsByItselfUntilTheReserveIsGone) {
  Scene& scene = load("[weapons.gun]\nmagazine = 3\nreload = 0.5\nreserve = 4", {}, "30");
  EXPECT_THAT(shots_while(scene, fire_button, 300), ElementsAre(1, 3, 5, 35, 37, 39, 69));
}

TEST_F(Handling, ReloadButtonFillsAMagazineThatIsPartlySpent) {
  Scene scene(range_game(R"(buttons = ["reload"]
    bullets.shot = { lifetime = 1, radius = 1, damage = 1 }
    weapons.gun = { magazine = 3, reload = 0.5 })",
                         "60"));
  scene.join(0, at(0, 0));
  ASSERT_THAT(shots_while(scene, fire_button, 2), ElementsAre(1, 2));
  scene.act(0, {.buttons = first_extra});
  // The tick of the press is the first of the thirty.
  EXPECT_THAT(shots_while(scene, fire_button, 40), ElementsAre(29, 30, 31));
}

TEST_F(Handling, ChargedShotFiresOnReleaseAndOnlyWhenFull) {
  Scene& scene = load("[weapons.gun]\ncharge = 0.5", {}, "60");
  for (const auto& [held, shots] : {std::pair(29, 0U), std::pair(30, 1U), std::pair(200, 1U)}) {
    EXPECT_THAT(shots_while(scene, fire_button, held), testing::IsEmpty());
    EXPECT_EQ(shots_while(scene, 0, 5).size(), shots) << held;
  }
}

TEST_F(Handling, EachPressOfTheSwitchTakesTheNextWeaponAfterItsDelay) {
  Scene scene(game_from(R"(buttons = ["switch"]
    arena = { width = 500, height = 500 }
    player = { radius = 8, speed = 1, weapons = ["a", "b"] }
    bullets.a = { lifetime = 1, radius = 1, damage = 1 }
    bullets.b = { lifetime = 1, radius = 1, damage = 1 }
    weapons.a = { bullet = "a", shots_per_second = 60, switch_button = "switch" }
    weapons.b = { bullet = "b", shots_per_second = 60, switch_button = "switch", switch_time = 0.05 })"));
  scene.join(0, Vec::units(100, 100));
  std::string fired;
  for (const char button : std::string_view("..sssss..s.")) {
    scene.act(0,
              {.buttons = static_cast<Buttons>(fire_button | (button == 's' ? first_extra : 0))});
    ASSERT_LE(scene.world.events.launches.size(), 1U);
    fired += scene.world.events.launches.empty()
                 ? "-"
                 : scene.game.bullets[scene.world.events.launches[0].launch.kind].name;
  }
  EXPECT_EQ(fired, "aa--bbbbbaa");
}

TEST_F(Handling, ShotThatTheCapRefusesCostsNoAmmunition) {
  Scene& scene = load(
      "lifetime = 0.5\n[weapons.gun]\nmagazine = 4\nreserve = 0\n[pools.session]\nhard_cap = 2", {},
      "60");
  EXPECT_EQ(shots_while(scene, fire_button, 200).size(), 4U);
}

TEST_F(Handling, BeamHitsAtOnceAndStopsAtAWall) {
  for (const auto& [more, second, end] :
       {std::tuple("", 0, 281), std::tuple(", pierce.targets = 5", 10, 800)}) {
    Scene& scene = load(
        std::string("[bullets]\nray = { radius = 3, damage = 10, beam.length = 900") + more + " }",
        {wall(1800, 900, 1810, 1100)});
    const auto targets = dummies({at(300, 0), at(600, 0), at(850, 0)});
    scene.run();
    scene.fire(0, 0, "ray");
    scene.run();
    EXPECT_THAT(damage(targets), ElementsAre(10, second, 0));
    ASSERT_EQ(scene.world.events.flashes.size(), 1U);
    EXPECT_LT(distance(scene.world.events.flashes[0].to, at(end, 0)), 1);
    EXPECT_EQ(scene.pool(0).size(), 0U);
  }
}

}  // namespace
}  // namespace volley::test

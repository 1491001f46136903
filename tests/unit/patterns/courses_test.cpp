// Curves, headings, and the angles and speeds of patterns.
#include <numbers>

#include "tests/support/range.hpp"

namespace volley::test {
namespace {

using Courses = Range;
using testing::DoubleNear;

double degrees_of(Angle angle) { return angle.as_turn() * 360.0 / Angle::full_turn; }

TEST(Arc, StaysOnItsCircleAtAnySpeedAndRate) {
  for (const double speed : {0.1, 2.5, 20.0, 128.0}) {
    for (const std::int32_t rate : {1, -300, 31'068, -500'000, TurnRate::most}) {
      const Arc arc{{static_cast<std::int32_t>(speed * Fixed::one)}, Angle::degrees(90), {rate}};
      const double turn = rate * 2 * std::numbers::pi / (1 << 24);
      const double radius = arc.speed.to_double() / turn;
      for (int tick = 0; tick < 200; ++tick) {
        const Vec at = arc.stretch_after(tick).from;
        const double x = at.x.to_double() - radius * (std::cos(turn * tick) - 1);
        const double y = at.y.to_double() - radius * std::sin(turn * tick);
        ASSERT_LT(std::hypot(x, y), 0.45 + speed / 100) << speed << " " << rate << " " << tick;
      }
    }
  }
}

TEST_F(Courses, CurveComesRoundAndHitsWhatIsOnItsCircleAlone) {
  // A radius of 191 units.
  Scene& scene = load("curve = { turn_rate = 180 }\npierce = { targets = 5 }");
  const auto targets = dummies({at(300, 0), at(191, 191), at(0, 382), at(0, 191)});
  const sim::BulletRef shot = scene.fire(0, 0);
  scene.run(119);
  EXPECT_LT(distance(scene.position(shot), at(-10, 0)), 1);
  EXPECT_THAT(damage(targets), ElementsAre(0, 10, 10, 0));
}

TEST_F(Courses, CurveEndsAtAWallThatOnlyItsTurnTakesItTo) {
  Scene& scene = load("curve = { turn_rate = 180 }", {wall(1100, 1190, 1300, 1192)});
  const sim::BulletRef shot = scene.fire(0, 0);
  scene.run(29);
  EXPECT_TRUE(scene.is_alive(shot));
  scene.run(2);
  EXPECT_FALSE(scene.is_alive(shot));
}

TEST_F(Courses, BounceMirrorsTheTurn) {
  Scene& scene =
      load("curve = { turn_rate = 180 }\nbounce = { times = 1 }", {wall(1100, 1191, 1300, 1200)});
  const sim::BulletRef shot = scene.fire(0, 0);
  scene.run(60);
  EXPECT_LT(distance(scene.position(shot), at(0, 0)), 12);
}

TEST_F(Courses, HeadingTurnsOnceAsItsPhaseBegins) {
  Scene& scene = load("phases = [{ at = 0.5, heading = 90 }, { at = 1, radius = 5 }]");
  const sim::BulletRef shot = scene.fire(0, 0);
  scene.run(90);
  EXPECT_EQ(scene.position(shot), at(300, 600));
}

TEST_F(Courses, AimedHeadingIsForWhereTheFoeWasItsLeadEarlier) {
  for (const auto& [lead, wanted] : {std::pair("0.3", at(300, 300)), {"0.1", at(300, -300)}}) {
    Scene& scene =
        load(std::string("solid = false\nphases = [{ at = 0.5, heading = 'aimed', aim_lead = ") +
             lead + " }]");
    const sim::EntityRef foe = scene.spawn(at(300, 400));
    const sim::BulletRef shot = scene.fire(0, 0);
    scene.run(18);
    sim::teleport(scene.world, scene.entity(foe), at(300, -400));
    scene.run(42);
    EXPECT_LT(distance(scene.position(shot), wanted), 0.2) << lead;
    EXPECT_EQ(scene.world.plans.size(), 0U);
  }
}

TEST_F(Courses, AimedHeadingWithNoFoeFliesOn) {
  Scene& scene = load("phases = [{ at = 0.5, heading = 'aimed' }]");
  const sim::BulletRef shot = scene.fire(0, 0);
  scene.run(60);
  EXPECT_EQ(scene.position(shot), at(600, 0));
}

TEST_F(Courses, TriggerThatSkipsToAnAimedPhaseAimsThen) {
  Scene& scene = load(
      "proximity = { radius = 100 }\nphases = [{ at = 1.5, proximity = false, heading = 'aimed' "
      "}]");
  const auto targets = dummies({at(200, 80)});
  scene.fire(0, 0);
  scene.run(30);
  EXPECT_THAT(damage(targets), ElementsAre(10));
}

TEST_F(Courses, AngleCountsFromTheParentsHeadingUnlessItIsAbsolute) {
  for (const auto& [absolute, wanted] : {std::pair("false", 30 + 45 + 20), {"true", 20}}) {
    load(std::string("curve = { turn_rate = 90 }\nperiodic = { interval = 0.5, bullet = 'shot', "
                     "angle = 20, absolute = ") +
         absolute + " }")
        .fire(0, 30);
    EXPECT_THAT(degrees_of(launches_in(30).at(0).angle), DoubleNear(wanted, 0.02));
  }
}

TEST_F(Courses, SpeedStepsOverPelletsAndShotsAndStartsAgain) {
  load(
      R"(periodic = { interval = 0.1, bullet = "seed", pellets = 2, speed_per_pellet = -60, speed_per_shot = 120, speed_shots = 2 }
    [bullets.seed]
    speed = 300
    lifetime = 1
    radius = 1
    damage = 0)")
      .fire(0, 0);
  std::vector<double> speeds;
  for (const Launch& launch : launches_in(18))
    speeds.push_back(launch.speed.value_or({}).to_double() * 60);
  EXPECT_THAT(speeds, ElementsAre(300, 240, 420, 360, 300, 240));
}

TEST_F(Courses, SpeedOfAPatternHoldsForEachMovementUntilAPhaseNamesOne) {
  for (const std::string movement : {"", "wave = { amplitude = 9, period = 0.25 }", "homing = {}",
                                     "curve = { turn_rate = 0 }"}) {
    Scene& scene =
        load(movement + "\nphases = [{ at = 0.25, radius = 5 }, { at = 0.5, speed = 60 }]");
    const auto shot =
        sim::launch_bullet(scene.world, scene.player(0).pool, pool::Cap::hard,
                           {.origin = at(0, 0), .speed = LaunchSpeed::of(Fixed::units(4))});
    scene.run(45);
    EXPECT_LT(distance(scene.position(shot.value()), at(4 * 30 + 15, 0)), 0.3) << movement;
  }
}

TEST(CoursesInAFile, EachMistakeIsNamed) {
  const std::string game = R"(arena = { width = 500, height = 500 }
    player = { radius = 16, speed = 200 }
    [bullets.shot]
    lifetime = 2
    radius = 4
    damage = 1
  )";
  for (const auto& [text, mistake] : std::vector<std::pair<std::string, std::string>>{
           {"curve = {}", "curve.turn_rate: missing"},
           {"curve = { turn_rate = 9 }\nhoming = {}", "one movement at a time"},
           {"heading = 90", "bullets.shot.heading: the first phase"},
           {"phases = [{ at = 1, heading = 'aim' }]", R"(did you mean "aimed"?)"},
           {"phases = [{ at = 1, heading = 400 }]", "from -360 to 360"},
           {"phases = [{ at = 1, aim_lead = 1 }]", R"(for a phase with heading = "aimed")"},
           {"split = { bullet = 'shot', speed_per_shot = 9 }", "split.speed_shots: missing"},
           {"split = { bullet = 'shot', absolute = 90 }", "use true or false"}})
    EXPECT_THAT(mistakes_in(game + text), testing::HasSubstr(mistake));
}

}  // namespace
}  // namespace volley::test

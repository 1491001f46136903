// The behaviours that move a bullet.
#include "tests/support/range.hpp"

namespace volley::test {
namespace {

using Movements = Range;

TEST_F(Movements, AccelerateReachesItsSpeedOnTimeAndKeepsIt) {
  Scene& scene = load("speed = 0\naccelerate = { to = 600, over = 1 }");
  const sim::BulletRef bullet = scene.fire(0, 0);
  scene.run(60);
  EXPECT_EQ(scene.position(bullet), at(305, 0));
  scene.run(10);
  EXPECT_EQ(scene.position(bullet), at(405, 0));
}

TEST_F(Movements, WaveSwingsToBothSidesAndHitsWhereItIs) {
  Scene& scene = load("wave = { amplitude = 100, period = 1 }");
  const auto targets = dummies({at(150, 0), at(450, -100)});
  const sim::BulletRef bullet = scene.fire(0, 0);
  scene.run(15);
  EXPECT_EQ(scene.position(bullet), at(150, 100));
  scene.run(45);
  EXPECT_THAT(damage(targets), ElementsAre(0, 10));
}

TEST_F(Movements, BounceMirrorsOffWallsAndEdgesUntilItsTimesAreUsed) {
  Scene& scene = load("lifetime = 20\nbounce = { times = 2 }", {wall(1200, 0, 1210, 2048)});
  const auto targets = dummies({at(0, 400)});
  scene.fire(0, 45);
  scene.run(70);
  EXPECT_THAT(damage(targets), ElementsAre(10));

  const sim::BulletRef bullet = scene.fire(0, 0);
  scene.run(20 + 120 + 119);
  EXPECT_NEAR(scene.position(bullet).x.to_double(), 1190, 0.01);
  scene.run(2);
  EXPECT_FALSE(scene.is_alive(bullet));
}

TEST_F(Movements, HomingWaitsItsDelayAndTurnsNoFasterThanItsRate) {
  Scene& scene = load("speed = 300\nlifetime = 5\nhoming = { delay = 0.5, turn_rate = 90 }");
  const auto targets = dummies({at(300, 500)});
  const sim::BulletRef bullet = scene.fire(0, 0);
  scene.run(30);
  EXPECT_EQ(scene.position(bullet), at(150, 0));
  scene.run(30);
  EXPECT_NEAR(sim::find_behaviour_state(scene.world, bullet)->angle.raw, Angle::degrees(45).raw, 1);
  scene.run(120);
  EXPECT_THAT(damage(targets), ElementsAre(10));
}

TEST_F(Movements, HomingFindsAnotherTargetWhenItsOwnDies) {
  Scene& scene = load("speed = 300\nlifetime = 5\nhoming = { turn_rate = 720 }");
  const auto targets = dummies({at(300, 0), at(0, 400)});
  scene.fire(0, 0);
  scene.run(10);
  sim::release_entity(scene.world, targets[0]);
  scene.run(120);
  EXPECT_EQ(scene.damage_to(targets[1]), 10);
}

TEST_F(Movements, TrackingStaysOnItsOneTargetAndTakesNoOther) {
  Scene& scene = load("lifetime = 9\ntracking = { cooldown = 0.5 }");
  scene.join(1, at(0, 200));
  const auto others = dummies({at(-300, 300)});
  const sim::BulletRef bullet = scene.fire(0, 0);
  scene.act(1, {.throttle = 128});
  scene.run(100);
  EXPECT_EQ(scene.position(bullet), scene.avatar(1).position());
  EXPECT_EQ(scene.avatar(1).health(), 70);

  scene.leave(1);
  scene.run(60);
  EXPECT_GT(scene.position(bullet).x, at(700, 0).x);
  EXPECT_THAT(damage(others), ElementsAre(0));
}

TEST_F(Movements, ReturningComesBackToItsOwnerWhereverTheyHaveGone) {
  Scene& scene = load("lifetime = 9\nreturning = { after = 0.5 }");
  const sim::BulletRef bullet = scene.fire(0, 0);
  scene.act(0, {.heading = Angle::degrees(90), .throttle = 255});
  scene.run(29);
  EXPECT_EQ(scene.position(bullet), at(300, 0));
  double gap = 0;
  for (int tick = 0; tick < 100 && scene.is_alive(bullet); ++tick, scene.run()) {
    gap = distance(scene.position(bullet), scene.avatar(0).position());
  }
  EXPECT_FALSE(scene.is_alive(bullet));
  EXPECT_LT(gap, 14);
}

TEST_F(Movements, OrbitFollowsItsOwnerAndHitsEachTargetOncePerCooldown) {
  // A sword this fast jumps over the targets, so only the swept arc finds them.
  Scene& scene = load("lifetime = 9\norbit = { distance = 200, turn_rate = -5400, cooldown = 1 }");
  const auto targets = dummies({at(141, 141), at(-141, 141), at(70, 70), at(200, 200)});
  const sim::BulletRef sword = scene.fire(0, 0);
  scene.run(120);
  EXPECT_THAT(damage(targets), ElementsAre(20, 20, 0, 0));

  scene.act(0, {.throttle = 255});
  scene.run(3);
  EXPECT_EQ(scene.position(sword), at(216, 0));
}

TEST_F(Movements, SwordEndsInTheTickItsOwnerDiesOrLeaves) {
  Scene& scene = load("damage = 100\norbit = { distance = 100 }");
  scene.join(1, at(-100, 0));
  scene.join(2, at(500, 0));
  const sim::BulletRef of_the_dead = scene.fire(1, 180);
  const sim::BulletRef of_the_leaver = scene.fire(2, 0);
  scene.fire(0, 180);
  scene.leave(2);
  EXPECT_FALSE(scene.avatar(1).alive());
  EXPECT_FALSE(scene.is_alive(of_the_dead));
  EXPECT_FALSE(scene.is_alive(of_the_leaver));
}

TEST_F(Movements, ConeFollowsTheAimAndLastsWhileTheTriggerIsHeld) {
  Scene& scene = load("radius = 0\ncone = { length = 200, arc = 60, cooldown = 0.25 }", {}, "0.1");
  const auto targets = dummies({at(150, 60), at(150, 130), at(230, 0), at(0, 150)});
  scene.act(0, {.buttons = fire_button});
  scene.run(30);
  EXPECT_THAT(damage(targets), ElementsAre(20, 0, 0, 0));
  scene.act(0, {.aim = Angle::degrees(90), .buttons = fire_button});
  EXPECT_THAT(damage(targets), ElementsAre(20, 0, 0, 10));
  scene.act(0, {});
  scene.run();
  EXPECT_EQ(scene.pool(0).size(), 0U);
}

TEST_F(Movements, LobPassesOverEverythingAndDetonatesWhereItWasSent) {
  Scene& scene =
      load("lifetime = 1\nlob = {}\nblast = { radius = 20 }", {wall(1100, 0, 1110, 2048)}, "0.1");
  const auto targets = dummies({at(50, 0), at(200, 0), at(600, 0)});
  scene.act(0, {.buttons = fire_button, .reach = 85});
  scene.run(59);
  EXPECT_THAT(damage(targets), ElementsAre(0, 0, 0));
  scene.run();
  EXPECT_THAT(damage(targets), ElementsAre(0, 10, 0));
}

TEST_F(Movements, AimedLobComesDownOnItsTarget) {
  Scene& scene = load("lifetime = 1\nlob = {}\nblast = { radius = 1 }\n[weapons.gun]\naimed = true",
                      {}, "0.1");
  const auto targets = dummies({at(-123, 321)});
  scene.act(0, {.buttons = fire_button});
  scene.run(60);
  EXPECT_THAT(damage(targets), ElementsAre(10));
}

TEST_F(Movements, PhaseChangesWhatItNamesAndKeepsTheRest) {
  Scene& scene = load(R"(pierce = { targets = 9 }
    phases = [{ at = 0.5, speed = 60, damage = 3 }, { at = 1, accelerate = { to = 600, over = 0.001 } },
              { at = 1.5, accelerate = false, pierce = false }])");
  const auto targets = dummies({at(100, 0), at(340, 0), at(700, 0), at(800, 0)});
  const sim::BulletRef bullet = scene.fire(0, 0);
  scene.run(60);
  EXPECT_EQ(scene.position(bullet), at(330, 0));
  scene.run(32);
  EXPECT_EQ(scene.position(bullet), at(650, 0));
  scene.run(28);
  EXPECT_THAT(damage(targets), ElementsAre(10, 3, 3, 0));
}

}  // namespace
}  // namespace volley::test

// Blockers, sensors and allies, in the simulation alone.
#include "server/sim/entities/parts/ownership.hpp"
#include "tests/support/range.hpp"

namespace volley::test {
namespace {

using Entities = Range;

constexpr Intent eastward{.throttle = Intent::full_throttle};

TEST_F(Entities, DoorStopsAWalkAndADashUntilItIsGone) {
  Scene& scene = load(R"([entities]
    door = { size = [2, 200], blocks = "bodies" }
    [player]
    dash = { speed = 6000, duration = 0.1, cooldown = 0.2 })");
  const sim::EntityRef door = scene.spawn(at(100, 0), "door");
  scene.act(0, {.throttle = Intent::full_throttle, .buttons = dash_button});
  scene.run(60);
  EXPECT_EQ(scene.avatar(0).position(), at(83, 0));

  sim::release_entity(scene.world, door);
  scene.act(0, eastward);
  scene.run(30);
  EXPECT_GT(scene.avatar(0).position().x, at(200, 0).x);
}

TEST_F(Entities, BlockerPushesAsideWhomItAppearsOnOrMovesInto) {
  Scene& scene = load("[entities]\nram = { size = [60, 200], blocks = 'bodies' }");
  const sim::EntityRef ram = scene.spawn(at(44, 0), "ram");
  scene.act(0, eastward);
  EXPECT_EQ(scene.avatar(0).position(), at(-2, 0));

  sim::set_course(scene.world, scene.entity(ram), Angle::degrees(180), Fixed::units(1));
  scene.run(100);
  EXPECT_EQ(scene.avatar(0).position(), at(-102, 0));
}

TEST_F(Entities, ChaserReachesALongThinShield) {
  Scene& scene = load(R"([entities]
    shield = { size = [16, 120], blocks = "bodies", health = 500 }
    [enemies]
    imp = { radius = 14, health = 20, speed = 200, touch_damage = 5 })");
  const sim::EntityRef shield = scene.spawn(at(300, 0), "shield");
  sim::parts::Ownership::set_owner(scene.world, scene.entity(shield), 0);
  scene.spawn(at(500, 0), "imp");
  scene.run(120);
  EXPECT_LT(scene.entity(shield).health(), 500);
}

TEST_F(Entities, EachBlockerStopsOnlyWhatItNames) {
  for (const auto& [blocks, damage, stop] :
       {std::tuple("bodies", 10, 74), std::tuple("bullets", 0, 240)}) {
    Scene& scene =
        load("[entities.thing]\nsize = [20, 200]\nblocks = '" + std::string(blocks) + "'");
    scene.spawn(at(100, 0), "thing");
    const sim::EntityRef dummy = scene.spawn(at(300, 0));
    scene.fire(0, 0);
    scene.act(0, eastward);
    scene.run(59);
    EXPECT_EQ(scene.damage_to(dummy), damage) << blocks;
    EXPECT_EQ(scene.avatar(0).position(), at(stop, 0)) << blocks;
  }
}

TEST_F(Entities, CrateGivesCoverUntilItBreaks) {
  Scene& scene =
      load("[entities]\ncrate = { size = [40, 40], blocks = ['bodies', 'bullets'], health = 25 }");
  const sim::EntityRef crate = scene.spawn(at(100, 0), "crate");
  const sim::EntityRef dummy = scene.spawn(at(200, 0));
  for (int shot = 0; shot < 5; ++shot) {
    scene.fire(0, 0);
    scene.run(2);
  }
  scene.run(30);
  EXPECT_FALSE(scene.world.find(crate));
  EXPECT_EQ(scene.damage_to(dummy), 20);
  EXPECT_EQ(scene.player(0).kills, 0);
}

TEST_F(Entities, BlockerHidesFromABlastAndBouncesABullet) {
  Scene& scene = load(R"(bounce = { times = 1 }
    [bullets.bomb]
    lifetime = 0.02
    radius = 1
    damage = 7
    blast = { radius = 300 }
    [entities]
    shield = { size = [10, 100], blocks = "bullets" })");
  scene.spawn(at(100, 0), "shield");
  const auto targets = dummies({at(200, 0), at(-200, 0)});
  scene.run();
  scene.fire(0, 0, "bomb");
  scene.fire(0, 0);
  scene.run(60);
  EXPECT_THAT(damage(targets), ElementsAre(0, 17));
}

TEST_F(Entities, ShieldLetsItsOwnSidesBulletsThrough) {
  Scene& scene = load("[entities]\nshield = { size = [10, 100], blocks = 'bullets' }");
  scene.join(1, at(200, 0));
  sim::parts::Ownership::set_owner(scene.world, scene.entity(scene.spawn(at(100, 0), "shield")), 0);
  scene.run();
  scene.fire(0, 0);
  scene.fire(1, 180);
  scene.run(30);
  EXPECT_EQ(scene.avatar(0).health(), 100);
  EXPECT_EQ(scene.avatar(1).health(), 90);
}

TEST_F(Entities, TurretFiresFromItsOwnersPoolAndCreditsThem) {
  Scene& scene = load(R"([entities]
    turret = { radius = 10, health = 50, move = "stand", weapon = "gun" }
    [enemies]
    imp = { radius = 10, health = 20, move = "stand" })",
                      {}, "10");
  sim::parts::Ownership::set_owner(scene.world, scene.entity(scene.spawn(at(0, 300), "turret")), 0);
  scene.spawn(at(200, 300), "imp");
  scene.run(60);
  EXPECT_EQ(scene.player(0).kills, 1);
  EXPECT_GE(scene.pool(0).stats().taken, 2U);
}

TEST_F(Entities, EnemySeeksAPetThatIsNearerButNoCrate) {
  Scene& scene = load(R"([entities]
    pet = { radius = 10, health = 50 }
    crate = { radius = 10, health = 50 }
    [enemies]
    imp = { radius = 10, health = 20, speed = 200, touch_damage = 5 })");
  const sim::EntityRef pet = scene.spawn(at(600, 200), "pet");
  const sim::EntityRef crate = scene.spawn(at(600, -60), "crate");
  sim::parts::Ownership::set_owner(scene.world, scene.entity(pet), 0);
  scene.spawn(at(600, 0), "imp");
  scene.run(90);
  EXPECT_LT(scene.entity(pet).health(), 50);
  EXPECT_EQ(scene.entity(crate).health(), 50);
}

TEST_F(Entities, KnockbackPushesAlongTheBulletAndDragEndsIt) {
  Scene& scene = load("knockback = { speed = 600 }");
  const sim::EntityRef dummy = scene.spawn(at(100, 0));
  scene.fire(0, 0);
  scene.run(120);
  // Drag leaves a thousandth after a second, so the way is 600 / ln 1000.
  EXPECT_NEAR(distance(scene.entity(dummy).position(), at(100, 0)), 87, 6);
  EXPECT_EQ(scene.entity(dummy).velocity(), Vec{});
}

}  // namespace
}  // namespace volley::test

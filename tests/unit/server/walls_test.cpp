// Nothing passes through a wall, however thin the wall and however fast the thing.
#include "server/sim/step.hpp"
#include "tests/support/picture.hpp"
#include "tests/support/random_arsenal.hpp"
#include "tests/support/range.hpp"

namespace volley::test {
namespace {

using ThinWalls = Range;

// A bullet of 6,000 units a second, whose life ends just as it has gone 600.
int damage_from_fast_bullet(int tick_rate, std::string_view behaviour, int target_x,
                            std::optional<int> wall_x) {
  content::Game game = range_game(
      "enemies.speck = { move = 'stand', radius = 0.5, health = 1000 }\n"
      "[bullets.shot]\nspeed = 6000\nlifetime = 0.1\nradius = 1\ndamage = 10\n" +
          std::string(behaviour),
      "1", tick_rate);
  game.bullets[0].ballistics.lifetime_ticks = (tick_rate + 9) / 10;
  first_motion(game).speed = Fixed::units(600) / game.bullets[0].ballistics.lifetime_ticks;
  if (wall_x) {
    const Vec top = Vec::units(100 + *wall_x, 0);
    game.arena = Arena(game.arena.size(), {{top, top + Vec{{1}, Fixed::units(2048)}}});
  }
  Scene scene(game);
  scene.join(0, Vec::units(100, 100));
  const sim::EntityRef speck = scene.spawn(Vec::units(100 + target_x, 100), "speck");
  scene.fire(0, 0);
  scene.run(30);
  return scene.damage_to(speck);
}

class FastBullet : public testing::TestWithParam<const char*> {};

TEST_P(FastBullet, HitsASmallTargetOnceAndNeverThroughAThinWallAtEveryTickRate) {
  for (int rate = min_tick_rate; rate <= max_tick_rate; ++rate) {
    SCOPED_TRACE(rate);
    ASSERT_EQ(damage_from_fast_bullet(rate, GetParam(), 301, 303), 10);
    ASSERT_EQ(damage_from_fast_bullet(rate, GetParam(), 301, 300), 0);
    // On its last tick.
    ASSERT_EQ(damage_from_fast_bullet(rate, GetParam(), 601, std::nullopt), 10);
    ASSERT_EQ(damage_from_fast_bullet(rate, GetParam(), 599, 598), 0);
    ASSERT_EQ(damage_from_fast_bullet(rate, GetParam(), 602, std::nullopt), 0);
  }
}

INSTANTIATE_TEST_SUITE_P(Kind, FastBullet,
                         testing::Values("", "pierce = { targets = 5 }", "homing = {}"));

TEST_F(ThinWalls, NoAreaAttackReachesThroughOne) {
  for (const char* attack :
       {"speed = 0\nradius = 200\nzone = { interval = 0.1 }",
        "speed = 0\nradius = 200\npierce = { targets = 9 }", "speed = 0\nblast = { radius = 200 }",
        "orbit = { distance = 200, blade = 200 }", "cone = { length = 200, arc = 300 }",
        "chain = { jumps = 5 }",
        "radius = 30\norbit = { distance = 100 }\nzone = { interval = 0.01 }"}) {
    Scene& scene = load(attack, {wall(1050, 0, 1051, 2048)});
    const auto targets = dummies({at(0, 100), at(100, 0)});
    scene.fire(0, 90);
    scene.run(120);
    EXPECT_THAT(damage(targets), ElementsAre(testing::Gt(0), 0)) << attack;
  }
}

TEST_F(ThinWalls, ReturningBulletIsNotCaughtThroughOne) {
  Scene& scene =
      load("speed = 6000\nreturning = { after = 0.01 }\nblast = { radius = 9, on = 'wall' }",
           {wall(1050, 0, 1051, 2048)});
  scene.avatar(0).position() = at(70, 0);
  scene.fire(0, 0);
  scene.run();
  scene.avatar(0).position() = at(30, 0);
  scene.run(2);
  EXPECT_EQ(scene.world.events.flashes.size(), 1U);
}

TEST_F(ThinWalls, PlayerSlidesAlongOneAndCannotDashThrough) {
  Scene& scene = load("\n[player.dash]\nspeed = 60000\nduration = 0.01",
                      {wall(1050, 0, 1051, 1010), wall(1050, 1010, 1051, 2048)});
  scene.act(0, {.buttons = dash_button});
  EXPECT_EQ(scene.avatar(0).position(), at(34, 0));
  scene.act(0, {.heading = Angle::degrees(30), .throttle = 255});
  scene.run(59);
  EXPECT_LT(distance(scene.avatar(0).position(), at(34, 120)), 0.2);
}

// Every movement, with bounces and sub-bullets, in a box of thin walls.
TEST(WalledBox, KeepsInEveryBulletButThoseThatFlyOverOrHangOnTheirOwner) {
  const Box inside = wall(301, 201, 600, 500);
  int checked = 0;
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    content::Game game = random_arsenal(seed, Keys::of_first_release);
    for (sim::BulletKind& kind : game.bullets) {
      for (Motion& motion : kind.ballistics.phases) {
        if (motion.movement == Movement::lob || is_attached(motion.movement))
          motion.movement = Movement::straight;
        motion.bounces = 20;
        motion.speed = motion.speed * 8;
      }
    }
    game.arena = Arena(game.arena.size(), {wall(300, 200, 601, 201), wall(300, 500, 601, 501),
                                           wall(300, 201, 301, 500), wall(600, 201, 601, 350),
                                           wall(600, 350, 601, 500), wall(420, 320, 480, 380)});
    game.player_places = {{inside}};
    game.waves[0].places = {{inside}};
    Scene scene(game, seed);
    AllKindsFirer firer(seed);
    scene.rules = &firer;
    sim::Random random{seed};
    for (int tick = 0; tick < 300; ++tick) {
      scene.step(random_input(scene.world, random));
      for (const Picture::Bullet& bullet : picture_of(scene.world).bullets) {
        ASSERT_TRUE(inside.holds(bullet.position) && game.arena.is_open(bullet.position))
            << game.bullets[bullet.kind].name << ", seed " << seed << ", tick " << tick;
        ++checked;
      }
    }
  }
  EXPECT_GT(checked, 100'000);
}

}  // namespace
}  // namespace volley::test

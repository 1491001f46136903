// Whether what hits on the server is what hit on the player's screen.
#include <set>

#include <gmock/gmock.h>

#include "server/sim/entities/parts/tactics.hpp"
#include "server/sim/entities/parts/walking.hpp"
#include "tests/support/shown.hpp"

namespace volley::test {
namespace {

// The bullet is there almost at once, so dead on needs no lead.
constexpr std::string_view rifle = R"(
  bullets.shot = { speed = 30000, lifetime = 0.1, radius = 2, damage = 10 }
  enemies.runner = { speed = 240, radius = 16, health = 1000 }
)";

void shoot_at(Match& match, Match::Member& shooter, Vec point) {
  const Angle aim = direction_of(point - shooter.screen().own().position);
  shooter.client.set_intent({.aim = aim, .buttons = fire_button});
  match.run();
  shooter.client.set_intent({.aim = aim});
}

// An enemy runs across the shooter's line of fire, after a player who is nearer to it.
int damage_of_a_shot_dead_on(const std::string& network, LinkConditions conditions,
                             std::uint64_t seed = 1, std::string_view weapon = rifle) {
  content::Game game = range_game(std::string(weapon) + network);
  game.arena = Arena(Vec::units(2048, 4096));
  Match match(game, seed);
  Match::Member& shooter = match.join();
  const Seat bait = match.join().seat();
  match.network.conditions = conditions;
  match.run(400);
  match.place(shooter.seat(), Vec::units(400, 2000));
  match.place(bait, Vec::units(800, 4000));
  match.run(120);
  sim::EntityRef runner;
  match.direct([&](sim::World& world) {
    runner = spawn(world, "runner", Vec::units(800, 1200));
    auto& enemy = world.find(runner).get<sim::parts::Tactics::State>();
    enemy.stride = Vec::units(0, 4);
    enemy.next_decision = world.tick + 1000;
  });
  match.run(200);
  shoot_at(match, shooter, entities_on(shooter.screen()).at(0).position);
  match.run(200);
  return 1000 - match.world().find(runner).health();
}

TEST(Rewind, ShotDeadOnAMovingEnemyAsTheShooterSawItHitsAndWithoutTheRewindMisses) {
  EXPECT_EQ(damage_of_a_shot_dead_on("", far_away), 10);
  for (std::uint64_t seed = 1; seed <= 5; ++seed)
    EXPECT_EQ(damage_of_a_shot_dead_on("", poor_link, seed), 10) << seed;
  EXPECT_EQ(damage_of_a_shot_dead_on("network.max_rewind = 0", far_away), 0);
}

TEST(Rewind, BeamIsRewoundLikeABullet) {
  const std::string laser =
      replaced(std::string(rifle), "speed = 30000, lifetime = 0.1", "beam.length = 900");
  EXPECT_EQ(damage_of_a_shot_dead_on("", far_away, 1, laser), 10);
  EXPECT_EQ(damage_of_a_shot_dead_on("network.max_rewind = 0", far_away, 1, laser), 0);
}

TEST(Rewind, AtTwoSecondsItIsClampedAndSuchAShotMisses) {
  EXPECT_EQ(damage_of_a_shot_dead_on("", {.delay = 1000ms}), 0);

  Match match(range_game("bullets.shot = { speed = 10, lifetime = 5, radius = 2, damage = 1 }"));
  Match::Member& shooter = match.join();
  match.network.conditions.delay = 1000ms;
  match.run(600);
  shoot_at(match, shooter, {});
  ASSERT_TRUE(match.run_until([&] { return match.report().bullets.active == 1; }));
  const sim::Player& player = *match.world().player(0);
  EXPECT_GT(player.intent.rewind_ticks, 110);
  EXPECT_EQ(match.world().pools[player.pool]->bullets.at<sim::column::Life>(0).source.rewind_ticks,
            15);
}

// Behaviours of a bullet that flies through the place where an enemy was 12 ticks before.
class RewoundBullet : public testing::TestWithParam<const char*> {};

TEST_P(RewoundBullet, MeetsTheEnemyWhereItWasForItsWholeLifeWhateverTheShooterSaysLater) {
  const auto damage_with = [](std::uint8_t rewind_ticks) {
    Scene scene(
        range_game("bullets.spark = { speed = 0, lifetime = 0.1, radius = 4, damage = 10 }\n"
                   "bullets.shot = { speed = 600, radius = 4, damage = 10, " +
                   std::string(GetParam()) + " }"));
    scene.join(0, Vec::units(100, 500));
    const sim::EntityRef enemy = scene.spawn(Vec::units(400, 500));
    scene.run(20);
    scene.act(0, {.buttons = fire_button, .rewind_ticks = rewind_ticks});
    scene.act(0, {});
    scene.run(21);
    scene.entity(enemy).get<sim::parts::Walking::State>().impulse = Vec::units(0, 700);
    scene.run(40);
    return scene.damage_to(enemy);
  };
  EXPECT_GE(damage_with(12), 10);
  EXPECT_EQ(damage_with(0), 0);
}

INSTANTIATE_TEST_SUITE_P(
    Parts, RewoundBullet,
    testing::Values("lifetime = 1", "lifetime = 0.5, lob = { height = 9 }, blast = { radius = 30 }",
                    "lifetime = 1, zone = { interval = 0.01 }",
                    "lifetime = 1, proximity = { radius = 30 }, blast = { radius = 60 }",
                    "lifetime = 0.5, lob = { height = 9 }, split = { bullet = \"spark\" }",
                    "lifetime = 0.6, homing = { turn_rate = 720 }"));

TEST(Rewind, EnemyThatTheShooterCannotHaveSeenYetIsNotHitEvenInTheSlotOfOneThatTheySaw) {
  Scene scene(range_game("bullets.shot = { speed = 600, lifetime = 1, radius = 4, damage = 10 }"));
  scene.join(0, Vec::units(100, 500));
  const sim::EntityRef first = scene.spawn(Vec::units(300, 500));
  scene.run(20);
  scene.act(0, {.buttons = fire_button, .rewind_ticks = 15});
  scene.run(12);
  sim::release_entity(scene.world, first);
  const sim::EntityRef second = scene.spawn(Vec::units(300, 500));
  ASSERT_EQ(second.handle.slot, first.handle.slot);
  scene.run(30);
  EXPECT_EQ(scene.damage_to(second), 0);
}

int damage_between_players(const std::string& favour, bool aims_where_seen) {
  Match match(range_game(std::string(rifle) + "network.favour = \"" + favour + "\""));
  match.network.conditions = far_away;
  Match::Member& shooter = match.join();
  Match::Member& target = match.join();
  match.place(shooter.seat(), Vec::units(400, 800));
  match.place(target.seat(), Vec::units(800, 300));
  target.client.set_intent({.heading = Angle::degrees(90), .throttle = 255});
  match.run(120);
  // Both clients run as far ahead, so the target's own place is where it will be when the shot
  // comes.
  shoot_at(match, shooter,
           aims_where_seen ? player_on(shooter.screen(), target.seat()).value()
                           : target.screen().own().position);
  match.run(60);
  return 100 - avatar(match.world(), target.seat()).health();
}

TEST(Favour, ByDefaultAPlayerIsHitWhereTheyAreAndNotWhereTheShooterSawThem) {
  EXPECT_FALSE(range_game(rifle).rewind.includes_players);
  EXPECT_EQ(damage_between_players("target", true), 0);
  EXPECT_EQ(damage_between_players("target", false), 10);
}

TEST(Favour, ForTheShooterAPlayerIsHitWhereTheShooterSawThem) {
  EXPECT_EQ(damage_between_players("shooter", true), 10);
  EXPECT_EQ(damage_between_players("shooter", false), 0);
}

// The player starts to step aside when the bullet on their screen is that far off.
std::pair<double, bool> closest_on_screen_and_whether_hit(int warning_units,
                                                          const std::string& favour) {
  Match match(range_game(
      "bullets.shot = { speed = 300, lifetime = 3, radius = 4, damage = 10 }\nnetwork.favour = \"" +
      favour + "\""));
  match.network.conditions = far_away;
  Match::Member& dodger = match.join();
  match.place(0, Vec::units(900, 500));
  match.direct([](sim::World& world) {
    sim::launch_bullet(world, sim::World::enemy_pool, pool::Cap::hard,
                       {.origin = Vec::units(500, 500)});
  });
  double closest = 1000;
  for (int frame = 0; frame < 120; ++frame) {
    match.run();
    for (const client::Bullet& bullet : bullets_on(dodger.screen())) {
      const double gap = distance(bullet.position, dodger.screen().own().position);
      if (gap < warning_units)
        dodger.client.set_intent({.heading = Angle::degrees(90), .throttle = 255});
      closest = std::min(closest, gap);
    }
  }
  return {closest, avatar(match.world(), 0).health() < 100};
}

TEST(Dodging, EnemysBulletHitsExactlyWhenItTouchedOnThePlayersScreen) {
  for (const char* favour : {"target", "shooter"}) {
    std::set<bool> outcomes;
    for (int warning_units = 20; warning_units <= 60; warning_units += 5) {
      const auto [closest, was_hit] = closest_on_screen_and_whether_hit(warning_units, favour);
      // Frames are only samples of the way, so one may miss the very nearest point.
      if (std::abs(closest - 20) > 0.5) {
        EXPECT_EQ(was_hit, closest < 20) << warning_units << " " << closest;
      }
      outcomes.insert(was_hit);
    }
    EXPECT_EQ(outcomes.size(), 2U);
  }
}

}  // namespace
}  // namespace volley::test

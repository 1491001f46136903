// What a player sees of themselves before the server has answered, and of others between snapshots.
#include <set>

#include <gmock/gmock.h>

#include "server/sim/entities/parts/stats.hpp"
#include "server/sim/entities/parts/walking.hpp"
#include "tests/support/random_arsenal.hpp"
#include "tests/support/shown.hpp"

namespace volley::test {
namespace {

using Verdict = client::ShotEvent::Kind;

content::Game game_with_walls_dash_and_three_weapons() {
  content::Game game = game_from(R"(
    arena = { width = 600, height = 600 }
    pools.session = { hard_cap = 2000, soft_cap = 2000 }
    player = { radius = 12, speed = 233, weapons = ["spray", "mortar", "spinner"], dash = { speed = 900, duration = 0.15, cooldown = 0.7 } }
    weapons.spray = { bullet = "pellet", shots_per_second = 7.3, pellets = 5, jitter = 6 }
    weapons.mortar = { bullet = "shell", shots_per_second = 2, button = "alt_fire" }
    weapons.spinner = { bullet = "snake", shots_per_second = 83, spiral = 17 }
    bullets.pellet = { speed = 500, lifetime = 0.8, radius = 2, damage = 1, bounce = { times = 2 } }
    bullets.shell = { speed = 300, lifetime = 0.8, radius = 2, damage = 1, lob = { height = 30 } }
    bullets.snake = { speed = 200, lifetime = 0.5, radius = 2, damage = 1, wave = { amplitude = 9, period = 0.2 } })");
  game.arena = Arena(game.arena.size(), {wall(100, 100, 500, 130), wall(280, 250, 310, 550)});
  return game;
}

Intent restless_intent(sim::Random& random) {
  const auto angle = [&] { return Angle::wrapped(random.between(0, 65535)); };
  const auto byte = [&] { return static_cast<std::uint8_t>(random.between(0, 255)); };
  return {angle(), angle(), byte(), random_buttons(random, {2, 2, 5}), byte()};
}

std::size_t count_of(const std::vector<client::ShotEvent>& shots, Verdict kind) {
  return std::ranges::count(shots, kind, &client::ShotEvent::kind);
}

void expect_one_verdict_each(const std::vector<client::ShotEvent>& shots) {
  std::map<std::uint32_t, std::vector<Verdict>> by_shot;
  for (const client::ShotEvent& event : shots) by_shot[event.shot].push_back(event.kind);
  for (const auto& [shot, events] : by_shot) {
    ASSERT_THAT(events, testing::ElementsAre(Verdict::predicted, testing::Ne(Verdict::predicted)))
        << "shot " << shot;
  }
}

TEST(Prediction, NeedsNoCorrectionOnACleanLinkAndShowsWhatTheServerThenHas) {
  Match match(game_with_walls_dash_and_three_weapons());
  match.network.conditions = far_away;
  Match::Member& member = match.add(match.token_for({.room = "room"}));
  match.world().tick = {UINT32_MAX - 600};
  ASSERT_TRUE(match.run_until([&] { return member.client.playing(); }));
  // Each weapon's count of shots crosses its wrap too.
  match.direct([](sim::World& world) {
    for (Arm& arm : avatar(world, 0).get<Arms>()) arm.shots = UINT16_MAX - 10;
  });
  match.run(30);

  using Places = std::multiset<std::pair<std::int32_t, std::int32_t>>;
  std::map<Tick, std::pair<Vec, Places>> shown;
  sim::Random random{1};
  int compared = 0;
  for (int tick = 0; tick < 1800; ++tick) {
    if (tick % 7 == 0) member.client.set_intent(restless_intent(random));
    match.run();
    const Tick own_tick = member.screen().own_time().tick;
    shown[member.prediction().tick()].first = member.prediction().position();
    Places& places = shown[own_tick].second;
    places.clear();
    const auto note = [&](const client::Flight& flight, LifeId id) {
      const auto bullet = flight.at({own_tick}, id, member.replica().game());
      if (bullet && bullet->age > 0) places.emplace(bullet->position.x.raw, bullet->position.y.raw);
    };
    member.prediction().shots().for_each_flight(note);
    member.replica().bullets().for_each_flight(own_tick, note);

    const auto expected = shown.find(match.world().tick);
    if (tick < 30 || expected == shown.end()) continue;
    Places real;
    for (const Picture::Bullet& bullet : picture_of(match.world()).bullets) {
      if (bullet.launched != match.world().tick)
        real.emplace(bullet.position.x.raw, bullet.position.y.raw);
    }
    ASSERT_EQ(expected->second.first, avatar(match.world(), 0).position()) << tick;
    ASSERT_EQ(expected->second.second, real) << tick;
    ++compared;
  }
  EXPECT_GT(compared, 1700);
  EXPECT_EQ(member.prediction().corrections(), 0U);

  member.client.set_intent({});
  match.run(60);
  EXPECT_GT(count_of(member.shots, Verdict::confirmed), 1000U);
  EXPECT_EQ(count_of(member.shots, Verdict::confirmed), count_of(member.shots, Verdict::predicted));
}

TEST(Prediction, MoveAndShotShowInTheNextFrameAndTheBulletKeepsItsPaceThroughEveryReconciliation) {
  Match match;
  match.network.conditions = far_away;
  Match::Member& member = match.join();
  match.place(0, Vec::units(100, 100));
  match.run(120);
  member.client.set_intent(
      {.heading = Angle::degrees(90), .throttle = 255, .buttons = fire_button});
  match.run();
  const Tick fired = member.prediction().tick();
  const Vec origin = member.prediction().position();
  EXPECT_GT(origin.y, Fixed::units(100));
  EXPECT_EQ(avatar(match.world(), 0).position(), Vec::units(100, 100));
  ASSERT_EQ(bullets_on(member.screen()).size(), 1U);
  EXPECT_TRUE(bullets_on(member.screen())[0].is_predicted);

  member.client.set_intent({});
  const std::uint64_t snapshots = member.replica().snapshots();
  for (int tick = 0; tick < 40; ++tick) {
    match.run();
    const std::vector<client::Bullet> bullets = bullets_on(member.screen());
    ASSERT_EQ(bullets.size(), 1U);
    const double ticks = static_cast<double>(member.screen().own_time().since(fired)) / whole_tick;
    ASSERT_NEAR(distance(bullets[0].position, origin), 10 * ticks, 0.001);
    if (member.screen().own_time().tick != fired + 10) continue;
    EXPECT_TRUE(bullets[0].is_predicted);
    EXPECT_GE(member.replica().snapshots() - snapshots, 5U);
    member.prediction().shots().for_each_flight([&](const client::Flight& flight, LifeId id) {
      EXPECT_EQ(flight.at({fired + 10}, id, member.replica().game()).value().position - origin,
                Vec::units(100, 0));
    });
  }
  EXPECT_FALSE(bullets_on(member.screen())[0].is_predicted);
}

TEST(Prediction, CorrectionIsCountedAndSpreadOverSeveralFrames) {
  Match match;
  match.network.conditions = far_away;
  const Match::Member& member = match.join();
  match.place(0, Vec::units(100, 100));
  const std::uint64_t before = member.prediction().corrections();
  match.direct([](sim::World& world) {
    avatar(world, 0).get<sim::parts::Walking::State>().impulse = Vec::units(60, 0);
  });

  double longest_move = 0;
  for (int tick = 0; tick < 90; ++tick) {
    const Vec last = member.screen().own().position;
    match.run();
    longest_move = std::max(longest_move, distance(member.screen().own().position, last));
  }
  EXPECT_EQ(member.prediction().corrections() - before, 1U);
  EXPECT_LT(longest_move, 12);
  EXPECT_EQ(member.screen().own().position, Vec::units(160, 100));
}

TEST(Prediction, ModifiersArePredictedOnceTheyAreKnown) {
  Match match;
  match.network.conditions = far_away;
  Match::Member& member = match.join();
  match.place(0, Vec::units(100, 100));
  match.direct([](sim::World& world) {
    sim::parts::Stats::add_modifiers(world, avatar(world, 0),
                                     {.rate = {1500}, .speed = {6000}, .pellets = 2});
  });
  match.run(30);
  const std::uint64_t before = member.prediction().corrections();
  member.client.set_intent({.throttle = 255, .buttons = fire_button});
  match.run();
  EXPECT_EQ(bullets_on(member.screen()).size(), 3U);
  match.run(60);
  member.client.set_intent({});
  match.run(60);
  EXPECT_EQ(member.prediction().corrections(), before);
  EXPECT_EQ(3 * count_of(member.shots, Verdict::predicted), match.report().bullets.taken);
}

TEST(OwnShots, ThoseThatTheCapRefusedAreReportedSoAcrossTheWrapOfTheirCount) {
  content::Game game = duel_with_shots_per_tick(2);
  game.session_pool.hard_cap = 30;
  Match match(game);
  match.network.conditions = far_away;
  Match::Member& member = match.join();
  match.run(120);
  member.client.set_intent({.buttons = fire_button});
  match.run(400);
  member.client.set_intent({});
  match.run(60);

  expect_one_verdict_each(member.shots);
  const pool::Stats pool = match.report().bullets;
  EXPECT_GT(count_of(member.shots, Verdict::cap), 256U);
  EXPECT_EQ(count_of(member.shots, Verdict::cap), pool.refusals[0]);
  EXPECT_EQ(count_of(member.shots, Verdict::confirmed), pool.taken);
}

TEST(OwnShots, ThoseOfAPlayerWhoHadDiedAreRefusedAsDeadInEachOfManyLives) {
  content::Game game = duel();
  game.player_kind().full_health = 10;
  game.player_kind().player.respawn_ticks = 30;
  Match match(game);
  match.network.conditions = far_away;
  Match::Member& member = match.join();
  const Seat rival = match.join().seat();
  member.client.set_intent({.buttons = fire_button});
  for (int life = 0; life < 6; ++life) {
    match.run(90);
    member.shots.clear();
    match.direct([&](sim::World& world) {
      sim::launch_bullet(world, world.player(rival)->pool, pool::Cap::hard,
                         {.origin = avatar(world, 0).position()});
    });
    match.run(20);
    EXPECT_GE(count_of(member.shots, Verdict::dead), 5U) << life;
    EXPECT_EQ(count_of(member.shots, Verdict::cooldown), 0U);
    EXPECT_TRUE(std::ranges::none_of(bullets_on(member.screen()), &client::Bullet::is_predicted));
  }
}

TEST(OwnShots, OneThatTheServersWeaponWasNotReadyForIsRefusedAsCooldown) {
  Match match;
  match.network.conditions = far_away;
  Match::Member& member = match.join();
  match.run(120);
  match.direct([](sim::World& world) {
    avatar(world, 0).get<Arms>().begin()->trigger.cooldown = FireRate::max_shots;
  });
  member.client.set_intent({.buttons = fire_button});
  member.client.set_intent({});
  match.run(60);
  EXPECT_EQ(match.report().bullets.taken, 0U);
  ASSERT_EQ(member.shots.size(), 2U);
  EXPECT_EQ(member.shots[1].kind, Verdict::cooldown);
  EXPECT_THAT(bullets_on(member.screen()), testing::IsEmpty());
}

TEST(OwnShots, EachGetsOneVerdictInAFightOnAPoorLink) {
  content::Game game = game_with_walls_dash_and_three_weapons();
  game.player_kind().full_health = 15;
  Match match(game);
  match.network.conditions = poor_link;
  for (int player = 0; player < 3; ++player) match.join();
  sim::Random random{2};
  for (int turn = 0; turn < 400; ++turn) {
    for (Match::Member& member : match.members) member.client.set_intent(restless_intent(random));
    match.run(7);
  }
  for (Match::Member& member : match.members) member.client.set_intent({});
  match.run(90);

  for (const Match::Member& member : match.members) {
    expect_one_verdict_each(member.shots);
    EXPECT_GT(count_of(member.shots, Verdict::confirmed),
              count_of(member.shots, Verdict::predicted) * 9 / 10);
    EXPECT_GT(count_of(member.shots, Verdict::dead), 0U);
  }
}

TEST(Interpolation, OthersMoveEvenlyInEveryFrameOnAPoorLink) {
  Match match(range_game(R"(
    bullets.shot = { speed = 600, lifetime = 1, radius = 4, damage = 1 }
    enemies.runner = { speed = 120, radius = 16, health = 10 })"));
  match.network.conditions = poor_link;
  const Match::Member& watcher = match.join();
  Match::Member& walker = match.join();
  match.place(watcher.seat(), Vec::units(2000, 2000));
  match.place(walker.seat(), Vec::units(1000, 100));
  match.direct([&](sim::World& world) { spawn(world, "runner", Vec::units(50, 300)); });
  walker.client.set_intent({.heading = Angle::degrees(90), .throttle = 255});
  match.run(60);

  for (int frame = 0; frame < 300; ++frame) {
    const Vec player = player_on(watcher.screen(), walker.seat()).value();
    const Vec enemy = entities_on(watcher.screen()).at(0).position;
    match.run();
    ASSERT_NEAR(distance(player_on(watcher.screen(), walker.seat()).value(), player), 4, 1)
        << frame;
    ASSERT_NEAR(distance(entities_on(watcher.screen()).at(0).position, enemy), 2, 1.5) << frame;
  }
}

}  // namespace
}  // namespace volley::test

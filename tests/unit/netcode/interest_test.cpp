// What a client is told of in a game with a view.
#include <set>

#include <gmock/gmock.h>

#include "server/replication/relevancy/cull.hpp"
#include "tests/support/auditor.hpp"
#include "tests/support/random_arsenal.hpp"
#include "tests/support/shown.hpp"

namespace volley::test {
namespace {

constexpr std::string_view small_view = R"(
  room.view = [400, 300]
  bullets.shot = { speed = 600, lifetime = 3, radius = 4, damage = 1 }
  bullets.seeker = { speed = 60, lifetime = 30, radius = 4, damage = 1, homing = { range = 4096, turn_rate = 20 } }
)";

void launch_for_enemies(sim::World& world, Vec origin, int degrees, BulletKindIndex kind) {
  sim::launch_bullet(world, sim::World::enemy_pool, pool::Cap::hard,
                     {kind, origin, Angle::degrees(degrees)});
}

TEST(Interest, NothingIsSaidOfWhatNeverComesNearTheBox) {
  Match match(range_game(small_view, "10"));
  const Match::Member& member = match.join();
  Match::Member& other = match.join();
  match.place(member.seat(), Vec::units(300, 300));
  match.place(other.seat(), Vec::units(1500, 1500));
  const auto bytes_in_a_second = [&] {
    const std::uint64_t before = member.client.payload_bytes();
    match.run(60);
    return member.client.payload_bytes() - before;
  };
  const std::uint64_t when_quiet = bytes_in_a_second();

  other.client.set_intent({.throttle = 100, .buttons = fire_button});
  match.direct([](sim::World& world) { sim::spawn_entity(world, 0, Vec::units(1800, 1500)); });
  match.run();
  EXPECT_EQ(bytes_in_a_second(), when_quiet);
  EXPECT_GT(other.replica().early_deaths_seen(), 0U);
  EXPECT_EQ(member.replica().bullets_seen(), 0U);
  EXPECT_THAT(entities_on(member.screen()), testing::IsEmpty());
  EXPECT_FALSE(player_on(member.screen(), other.seat()));
}

TEST(Interest, BulletIsOnTheScreenBeforeItReachesTheBoxThoughTheScreenRunsAhead) {
  Match match(range_game(small_view));
  match.network.conditions = far_away;
  Match::Member& member = match.join();
  match.place(0, Vec::units(1800, 300));
  member.client.set_intent({.heading = Angle::degrees(180), .throttle = 255});
  match.direct([&](sim::World& world) {
    launch_for_enemies(world, Vec::units(10, 400), 0, index_of(match.game.bullets, "shot"));
  });

  ASSERT_TRUE(match.run_until([&] { return !bullets_on(member.screen()).empty(); }, 3s));
  const double gap =
      (member.screen().own().position.x - bullets_on(member.screen())[0].position.x).to_double();
  EXPECT_THAT(gap, testing::AllOf(testing::Gt(200), testing::Lt(300)));
}

TEST(Interest, WhatChangedOrDiedOutOfViewIsRightOnReturning) {
  Match match(range_game(small_view));
  const Match::Member& member = match.join();
  const Auditor auditor(match);
  match.place(0, Vec::units(300, 300));
  sim::EntityRef hurt;
  sim::EntityRef killed;
  match.direct([&](sim::World& world) {
    hurt = sim::spawn_entity(world, 0, Vec::units(350, 300)).ref();
    killed = sim::spawn_entity(world, 0, Vec::units(250, 300)).ref();
    launch_for_enemies(world, Vec::units(300, 200), 180, index_of(match.game.bullets, "seeker"));
  });
  match.run(10);
  ASSERT_EQ(picture_of(member.replica()).entities.size(), 2U);
  ASSERT_EQ(picture_of(member.replica()).bullets.size(), 1U);

  match.place(0, Vec::units(1800, 1800));
  match.direct([&](sim::World& world) {
    world.find(hurt).health() = 7;
    world.find(killed).health() = 1;
    sim::launch_bullet(
        world, world.player(0)->pool, pool::Cap::hard,
        {index_of(match.game.bullets, "shot"), Vec::units(250, 330), Angle::degrees(270)});
  });
  match.run(60);
  EXPECT_THAT(picture_of(member.replica()).entities, testing::IsEmpty());
  EXPECT_THAT(picture_of(member.replica()).bullets, testing::IsEmpty());

  match.place(0, Vec::units(250, 300));
  EXPECT_THAT(entities_on(member.screen()),
              testing::ElementsAre(testing::Field(&client::Entity::health, 7)));
  EXPECT_EQ(picture_of(member.replica()).bullets.size(), 1U);
  EXPECT_THAT(auditor.findings().mismatches, testing::IsEmpty());
}

class ViewedArsenal : public testing::TestWithParam<int> {};

TEST_P(ViewedArsenal, ReplicaHasAllInItsBoxAndNothingThatIsWrong) {
  const auto seed = static_cast<std::uint64_t>(GetParam());
  content::Game game = random_arsenal(seed);
  game.arena =
      Arena(Vec::units(2400, 2400), {game.arena.walls().begin(), game.arena.walls().end()});
  game.network.view = Vec::units(300, 200);
  Match match(game, seed);
  match.network.conditions = {GetParam(), 10, 20ms, 40ms};
  for (int bot = 0; bot < 4; ++bot) match.add_bot();
  AllKindsFirer firer(seed);
  match.set_rules(firer);
  match.world().tick = {UINT32_MAX - 500};
  match.world().next_life = {UINT32_MAX - 2000};
  match.world().last_entity = {UINT32_MAX - 30};
  const Auditor auditor(match);
  match.run(2000);

  EXPECT_THAT(auditor.findings().mismatches, testing::IsEmpty());
  for (const Match::Member& member : match.members) {
    EXPECT_GT(auditor.findings().audits.at(&member), 20);
    EXPECT_LT(member.replica().bullets_seen(),
              (match.world().next_life - LifeId{UINT32_MAX - 2000}) * 9U / 10);
  }
}

INSTANTIATE_TEST_SUITE_P(LossPercent, ViewedArsenal, testing::Values(0, 5, 20));

TEST(Interest, EverySeatOfTheLargestRoomHasAllInItsBox) {
  content::Game game = workload("arena64-view");
  game.max_players = max_seats;
  game.network.view = Vec::units(600, 400);
  Match match(game);
  match.network.conditions.loss_percent = 5;
  for (int bot = 0; bot < max_seats; ++bot) match.add_bot();
  ASSERT_TRUE(match.run_until([&] { return match.world().player(max_seats - 1) != nullptr; }));
  match.run(60);
  std::map<Tick, Picture> history;
  std::set<Seat> checked;
  for (int tick = 0; tick < 20; ++tick) {
    match.run();
    history[match.world().tick] = picture_of(match.world());
    for (const Match::Member& member : match.members) {
      if (!member.is_complete() || !history.contains(member.replica().tick().value()) ||
          !checked.insert(member.seat()).second)
        continue;
      EXPECT_EQ(
          first_difference(history[member.replica().tick().value()], picture_of(member.replica())),
          "");
    }
  }
  EXPECT_GT(checked.size(), 120U);
}

class Culling : public testing::TestWithParam<Seat> {};

TEST_P(Culling, PassEveryBulletThatSomeoneNewMaySeeAndFewOthersOnAnyProcessor) {
  sim::Random random{1};
  const auto length = [&](int least, int most) {
    return Fixed{random.between(least * Fixed::one, most * Fixed::one)};
  };
  replication::Views views(Vec::units(4096, 4096));
  views.clear();
  for (const Seat seat : std::to_array<Seat>({0, 1, 2, 7, GetParam()})) {
    const Vec centre{length(0, 4096), length(0, 4096)};
    views.add(seat, Box::around(centre, centre, Fixed::units(700)));
  }
  views.finish();
  const replication::CullSettings settings{views, 9, Fixed::units(5)};

  int owed = 0;
  int passed = 0;
  for (int round = 0; round < 300; ++round) {
    sim::BulletPool::Block block;
    replication::RelevancyCache::Block cache;
    std::uint32_t expected = 0;
    for (pool::Row at = 0; at < pool::block_rows; ++at) {
      const Vec from{length(0, 4095), length(0, 4095)};
      const Vec step{length(-30, 30), length(-30, 30)};
      sim::set_position({block, at}, from);
      sim::set_velocity({block, at}, step);
      // What was noted of the row's last bullet does not count for this one.
      const bool is_of_this_life = random.between(0, 1) == 0;
      const sim::SeatSet noted = sim::SeatSet().set(1).set(GetParam());
      cache.note(at, {.generation = is_of_this_life ? 0U : 1U}, noted);
      const Box way = Box::around(from, from + step * settings.ticks, settings.margin);
      if ((views.of(way) & ~(is_of_this_life ? noted : sim::SeatSet())).any()) expected |= 1U << at;
    }
    const std::uint32_t rows = replication::fastest_cull()(block, cache, settings);
    ASSERT_EQ(rows, replication::baseline_cull()(block, cache, settings));
    ASSERT_EQ(rows & expected, expected);
    owed += std::popcount(expected);
    passed += std::popcount(rows);
  }
  EXPECT_GT(owed, 1000);
  EXPECT_LT(passed, owed * 102 / 100);
}

INSTANTIATE_TEST_SUITE_P(HighestSeat, Culling, testing::Values(15, 16, 64, 127));

TEST(Interest, ViewedWorkloadStaysWithinItsBytesAtOneDatagramASnapshot) {
  Match match(workload("arena64-view"));
  for (int bot = 0; bot < match.game.max_players; ++bot) match.add_bot();
  match.run(180);
  const replication::Stats before = match.report().replication;
  match.run(360);
  const replication::Stats after = match.report().replication;
  const std::uint64_t snapshots = after.snapshots - before.snapshots;
  EXPECT_EQ(after.datagrams - before.datagrams, snapshots);
  EXPECT_LE((after.payload_bytes - before.payload_bytes) * 30 / snapshots, 7750U);
}

TEST(Interest, BossWithTwoThousandPatternedBulletsInViewCostsUnderEightKilobytesASecond) {
  Match match(workload("boss"));
  match.network.conditions = poor_link;
  const Match::Member& member = match.add_bot();
  match.run(420);
  const std::uint64_t before = member.client.payload_bytes();
  match.run(300);
  EXPECT_LE((member.client.payload_bytes() - before) / 5, 8000U);
  const Picture known = picture_of(member.replica());
  EXPECT_GE(
      std::ranges::count_if(known.bullets,
                            [&](const auto& bullet) { return known.view->holds(bullet.position); }),
      2000);
}

}  // namespace
}  // namespace volley::test

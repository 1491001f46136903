// What clients come to know, with production code at both ends of a simulated network.
#include <gmock/gmock.h>

#include "tests/support/auditor.hpp"

namespace volley::test {
namespace {

class LossyReplica : public testing::TestWithParam<int> {};

TEST_P(LossyReplica, EqualsTheServerAtEachCompleteTick) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Match match(duel(), seed);
    match.network.conditions = {GetParam(), 10, 20ms, 50ms};
    for (int bot = 0; bot < 7; ++bot) match.add_bot();
    // Both counters cross their wrap during the match.
    match.world().tick = {UINT32_MAX - 500};
    match.world().next_life = {UINT32_MAX - 2000};
    const Auditor auditor(match);
    match.run(400);
    match.members[0].client.leave(match.network.now().steady);
    match.add_bot();
    match.run(1600);

    EXPECT_THAT(auditor.findings().mismatches, testing::IsEmpty());
    EXPECT_GT(auditor.findings().most_bullets, 300U);
    for (const Match::Member& member : match.members)
      EXPECT_GT(auditor.findings().audits.at(&member), 20);
    EXPECT_GT(match.members[1].replica().early_deaths_seen(), 100U);
  }
}

INSTANTIATE_TEST_SUITE_P(LossPercent, LossyReplica, testing::Values(0, 5, 20));

TEST(Replication, LargestRoomStaysExactThoughItsSnapshotsTakeSeveralDatagrams) {
  content::Game game = duel();
  game.max_players = max_seats;
  game.network.snapshot_rate = 20;
  game.bullets[0].ballistics.lifetime_ticks = 8;
  Match match(game);
  match.network.conditions = {5, 5, 10ms, 20ms};
  for (int bot = 0; bot < max_seats; ++bot) match.add_bot();
  const Auditor auditor(match);
  match.run(150);

  EXPECT_THAT(auditor.findings().mismatches, testing::IsEmpty());
  EXPECT_EQ(auditor.findings().audits.size(), std::size_t{max_seats});
  const replication::Stats stats = match.report().replication;
  EXPECT_GT(stats.datagrams, 2 * stats.snapshots);
}

TEST(Replication, BurstTooLargeForOneSnapshotIsDeferredAndCountedAndArrives) {
  content::Game game = duel_with_shots_per_tick(5000);
  game.session_pool = {.hard_cap = 5000, .soft_cap = 5000};
  game.bullets[0].ballistics = {{{.speed = {100}}}, 600};
  Match match(game);
  Match::Member& shooter = match.join();
  const Auditor auditor(match);
  shooter.client.set_intent({.buttons = fire_button});

  ASSERT_TRUE(match.run_until([&] { return shooter.replica().bullets_seen() > 0; }));
  EXPECT_FALSE(shooter.is_complete());
  ASSERT_TRUE(match.run_until([&] { return shooter.is_complete(); }, 1s));
  EXPECT_EQ(picture_of(shooter.replica()).bullets.size(), 5000U);
  EXPECT_THAT(auditor.findings().mismatches, testing::IsEmpty());
  EXPECT_GT(match.report().replication.deferred_records, 3000U);
}

TEST(Replication, LateJoinerGetsTheWholeRoom) {
  Match match(workload("arena64"));
  for (int bot = 0; bot < 40; ++bot) match.add_bot();
  match.run(150);
  match.network.conditions = {.loss_percent = 5, .delay = 50ms};
  const Match::Member& late = match.join({.room = "room", .name = "late"});
  EXPECT_FALSE(late.is_complete());

  match.network.conditions = {};
  ASSERT_TRUE(match.run_until(
      [&] { return late.is_complete() && late.replica().tick() == match.world().tick; }, 2s));
  EXPECT_GT(picture_of(late.replica()).bullets.size(), 2000U);
  EXPECT_EQ(first_difference(picture_of(match.world()), picture_of(late.replica())), "");
  EXPECT_EQ(late.replica().players()[0].name, "player-1");
  EXPECT_EQ(late.replica().players()[late.seat()].name, "late");
}

TEST(Replication, ReplicaRecoversFromFourSecondsWithoutADatagram) {
  Match match;
  for (int bot = 0; bot < 4; ++bot) match.add_bot();
  const Auditor auditor(match);
  match.run(200);
  const Match::Member& cut_off = match.members[0];
  match.network.tap = [&](const Datagram& sent) { return sent.to != cut_off.socket.address(); };
  match.run(240);
  match.network.tap = nullptr;
  const int audits_before = auditor.findings().audits.at(&cut_off);
  match.run(30);
  EXPECT_GT(auditor.findings().audits.at(&cut_off), audits_before + 5);
  EXPECT_THAT(auditor.findings().mismatches, testing::IsEmpty());
}

TEST(Replication, ThousandAcknowledgedBulletsInFlightAddNoBytes) {
  content::Game game = duel();
  game.session_pool = {.hard_cap = 1000, .soft_cap = 1000};
  game.bullets[0].ballistics = {{{.speed = Fixed::units(1)}}, 600};
  Match match(game);
  const Match::Member& member = match.join();
  const auto bytes_in_a_second = [&] {
    match.run(30);
    const std::uint64_t before = member.client.payload_bytes();
    match.run(60);
    return member.client.payload_bytes() - before;
  };
  const std::uint64_t with_no_bullets = bytes_in_a_second();

  match.direct([](sim::World& world) {
    for (int bullet = 0; bullet < 1000; ++bullet) {
      sim::launch_bullet(world, 0, pool::Cap::hard,
                         {.origin = Vec::units(1000, 1000), .angle = Angle::degrees(bullet)});
    }
  });
  EXPECT_EQ(bytes_in_a_second(), with_no_bullets);
  EXPECT_EQ(picture_of(member.replica()).bullets.size(), 1000U);
}

TEST(Replication, RelaunchedSlotIsANewBulletThatNeverSweepsFromWhereTheLastOneDied) {
  Match match;
  const Match::Member& shooter = match.join();
  const Match::Member& bystander = match.join();
  const Match::Member& victim = match.join();
  sim::BulletRef first;
  match.direct([&](sim::World& world) {
    place(world, shooter.seat(), Vec::units(1500, 1500));
    place(world, bystander.seat(), Vec::units(450, 0));
    place(world, victim.seat(), Vec::units(920, 0));
    first = sim::launch_bullet(world, 0, pool::Cap::hard, {.origin = Vec::units(800, 0)}).value();
  });
  match.run(9);
  ASSERT_EQ(sim::position_of(match.world().pools[0]->bullets, 0), Vec::units(890, 0));

  // In the very tick in which it hits at (900, 0).
  match.direct([&](sim::World& world) {
    ASSERT_EQ(world.events.deaths.size(), 1U);
    const auto second =
        sim::launch_bullet(world, 0, pool::Cap::hard, {.angle = Angle::degrees(90)});
    EXPECT_EQ(second.value().handle.slot, first.handle.slot);
  });
  const Tick relaunched = match.world().tick;
  match.run(20);

  EXPECT_EQ(avatar(match.world(), victim.seat()).health(), 90);
  EXPECT_EQ(avatar(match.world(), bystander.seat()).health(), 100);
  for (const Match::Member& member : match.members) {
    EXPECT_EQ(member.replica().early_deaths_seen(), 1U);
    EXPECT_EQ(member.replica().bullets_seen(), 2U);
    const auto bullets = picture_of(member.replica()).bullets;
    ASSERT_EQ(bullets.size(), 1U);
    EXPECT_EQ(bullets[0].id, LifeId{1});
    EXPECT_EQ(bullets[0].position,
              Vec::units(0, 10 * (member.replica().tick().value() - relaunched)));
  }
}

TEST(Replication, EveryClientGetsEveryKillOnceAndInOrderThroughLoss) {
  content::Game game = duel();
  game.arena = Arena(Vec::units(600, 600));
  Match match(game);
  for (int player = 0; player < 4; ++player) match.join();
  match.run(10);
  for (Match::Member& member : match.members) {
    member.events.clear();
    member.bot.emplace(member.seat(), match.network.now().steady);
  }
  std::vector<client::Event> kills;
  match.after_server_tick = [&] {
    for (const auto& [victim, killer, by_enemy] : match.world().events.kills) {
      kills.push_back({client::Event::Kind::killed, match.world().tick, victim, killer, by_enemy});
    }
  };
  match.network.conditions = {20, 10, 30ms, 60ms};
  match.run(1800);
  for (Match::Member& member : match.members) {
    member.bot.reset();
    member.client.set_intent({});
  }
  match.run(300);

  EXPECT_GT(kills.size(), 10U);
  for (const Match::Member& member : match.members) EXPECT_EQ(member.events, kills);
}

TEST(Replication, DefinitionsLongerThanTheWindowArriveThroughLoss) {
  content::Game game = duel();
  game.bullets.resize(max_bullet_kinds, game.bullets[0]);
  for (sim::BulletKind& kind : game.bullets) kind.name = std::string(64, 'k');
  game.bullets.back().ballistics.phases[0].radius = Fixed::units(77);
  Match match(game);
  match.network.conditions = {20, 10, 20ms, 40ms};
  EXPECT_EQ(match.join().replica().game().bullet_kinds.at(255).ballistics.phases[0].radius,
            Fixed::units(77));
}

TEST(Replication, WorkloadsStayWithinTheirBytesAtOneDatagramASnapshot) {
  for (const auto& [name, most_bytes] :
       {std::pair("rooms8", 5900U), std::pair("arena64", 31600U)}) {
    Match match(workload(name));
    for (int bot = 0; bot < match.game.max_players; ++bot) match.add_bot();
    match.run(180);
    const replication::Stats before = match.report().replication;
    match.run(240);
    const replication::Stats after = match.report().replication;
    const std::uint64_t snapshots = after.snapshots - before.snapshots;
    EXPECT_EQ(snapshots, 120U * match.game.max_players);
    EXPECT_EQ(after.datagrams - before.datagrams, snapshots);
    EXPECT_LE((after.payload_bytes - before.payload_bytes) * 30 / snapshots, most_bytes);
  }
}

}  // namespace
}  // namespace volley::test

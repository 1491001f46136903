// Who is let in while a worker is late, draining or flooded, on the simulated clock.
#include <gmock/gmock.h>

#include "server/host/reports/room_picture.hpp"
#include "server/host/threads/load_gauge.hpp"
#include "server/host/threads/mailbox.hpp"
#include "tests/support/match.hpp"

namespace volley::test {
namespace {

class Admission : public testing::Test {
 protected:
  std::optional<host::JoinRefusal> refusal_of(const link::Ticket& ticket) {
    const host::JoinResult result = match.worker.join(ticket);
    const auto* refusal = std::get_if<host::JoinRefusal>(&result);
    return refusal != nullptr ? std::optional(*refusal) : std::nullopt;
  }
  std::optional<client::Ending> ending_of(const Match::Member& member) {
    std::ignore = match.run_until([&] { return member.client.ending().has_value(); }, 60s);
    return member.client.ending();
  }
  std::optional<host::JoinRefusal> open(const std::string& name, int max_players = 8) {
    return match.worker.open_room({.name = name,
                                   .game = std::make_shared<content::Game>(duel()),
                                   .max_players = max_players,
                                   .join_timeout = 20s});
  }

  std::shared_ptr<host::SharedLimits> shared_limits =
      std::make_shared<host::SharedLimits>(100, 100);
  Match match{duel(), 1, {.shared_limits = shared_limits}};
};

TEST_F(Admission, DrainTakesBackThoseWithASeatAndNobodyElse) {
  SessionClient& player = match.join_session_client();
  const link::ConnectToken early = match.token_for({.room = "room"});
  ASSERT_FALSE(open("empty"));
  shared_limits->drain(match.network.now().steady + 40s);
  EXPECT_EQ(refusal_of({.room = "room", .player = "new"}), host::JoinRefusal::draining);
  EXPECT_EQ(open("another"), host::JoinRefusal::draining);
  EXPECT_EQ(ending_of(match.add(early)), client::Ending::draining);
  EXPECT_EQ(match.report().rooms.size(), 1U);

  player.lose_address();
  EXPECT_TRUE(match.run_until([&] { return player.session.reconnections() == 1; }));
}

TEST_F(Admission, DrainTellsClientsItsDeadlineAndClosesTheirRoomsThen) {
  const Match::Member& member = match.join();
  shared_limits->drain(match.network.now().steady + 20s);
  shared_limits->drain(match.network.now().steady + 50s);
  match.run(19 * 60);
  EXPECT_EQ(member.client.drain_seconds(), 20U);
  EXPECT_TRUE(member.client.playing());
  match.run(2 * 60);
  EXPECT_EQ(member.client.ending(), client::Ending::server_shut_down);
  EXPECT_EQ(shared_limits->sessions.used() + shared_limits->rooms.used(), 0U);
}

TEST_F(Admission, OverloadedWorkerTakesOnlyThoseWhoHaveASeat) {
  match.join({.room = "room", .player = "old"});
  const link::ConnectToken early = match.token_for({.room = "room"});
  match.worker.lobby().set_overloaded(true);
  EXPECT_EQ(refusal_of({.room = "room", .player = "new"}), host::JoinRefusal::overloaded);
  EXPECT_EQ(ending_of(match.add(early)), client::Ending::server_full);
  EXPECT_EQ(refusal_of({.room = "room", .player = "old"}), std::nullopt);
  match.worker.lobby().set_overloaded(false);
  EXPECT_EQ(refusal_of({.room = "room", .player = "new"}), std::nullopt);
}

TEST_F(Admission, UnusedTokensMakeFewRoomsWhichCountAgainstNoLimit) {
  ASSERT_FALSE(open("backend's"));
  const link::ConnectToken first = match.token_for({.room = "first"});
  for (int asked = 0; asked < 500; ++asked) {
    ASSERT_FALSE(refusal_of({.room = std::to_string(asked), .player = "p"}));
  }
  EXPECT_EQ(match.report().rooms.size(), host::Lobby::max_tentative_rooms + 1);
  EXPECT_EQ(shared_limits->rooms.used(), 1U);
  EXPECT_EQ(open("499"), std::nullopt) << "a token has no claim to a name";
  EXPECT_EQ(open("backend's"), host::JoinRefusal::room_exists);

  const Match::Member& member = match.add(first);
  EXPECT_TRUE(match.run_until([&] { return member.client.playing(); }));
}

TEST_F(Admission, BackendsRoomStandsStillUntilItsFirstPlayerAndEndsIfNoneComes) {
  ASSERT_FALSE(open("room", 1));
  ASSERT_FALSE(open("forgotten"));
  match.run(15 * 60);
  EXPECT_EQ(match.world().tick, Tick{});
  match.join();
  EXPECT_EQ(refusal_of({.room = "room", .player = "second"}), host::JoinRefusal::room_full);
  match.run(6 * 60);
  EXPECT_EQ(match.report().find("forgotten"), nullptr);
  EXPECT_EQ(shared_limits->rooms.used(), 1U);
}

TEST_F(Admission, WorkersShareTheLimitsAndNeverRepeatANumber) {
  const auto shared = std::make_shared<host::SharedLimits>(2, 3);
  Match first(duel(), 1, {.shared_limits = shared});
  Match second(duel(), 2, {.shared_limits = shared});
  first.join({});
  second.join({});
  EXPECT_EQ(std::get<host::JoinRefusal>(first.worker.join({.room = "third", .player = "p"})),
            host::JoinRefusal::server_full);
  Match::Member& last = second.join({});
  const link::Ticket fourth{.room = "match-1", .player = "q"};
  EXPECT_EQ(std::get<host::JoinRefusal>(first.worker.join(fourth)), host::JoinRefusal::server_full);
  EXPECT_EQ(second.report().rooms.at(0).name, "match-2");
  EXPECT_EQ(second.report().sessions.at(0).id, 2U);

  last.client.leave(second.network.now().steady);
  second.run();
  EXPECT_TRUE(std::holds_alternative<host::Admission>(first.worker.join(fourth)));
}

TEST_F(Admission, CommandsThatDoNotFitATickWaitAndAllAreAnsweredInOrder) {
  host::Mailbox mailbox;
  std::vector<int> answered;
  for (const int number : {1, 2, 3}) {
    ASSERT_TRUE(mailbox.post({.command = [](host::Worker& /*worker*/) {},
                              .completion = [&answered, number] { answered.push_back(number); }}));
  }
  const auto tick = [&](link::Time until) {
    mailbox.run_commands(match.worker, until);
    mailbox.return_requests();
    mailbox.run_completions();
    return answered;
  };
  EXPECT_THAT(tick(link::Time::min()), testing::ElementsAre(1));
  EXPECT_THAT(tick(link::Time::max()), testing::ElementsAre(1, 2, 3));
}

TEST(RoomPicture, HasEveryBulletOrAnEvenSampleOfThem) {
  content::Game game = duel();
  game.session_pool = {.hard_cap = 9000, .soft_cap = 9000, .recycle_bin = 9000, .prewarm = 0};
  game.max_bullets = 20'000;
  Scene scene(game);
  scene.join(0, Vec::units(100, 100));
  scene.join(1, Vec::units(900, 900));
  scene.launch(1, Vec::units(500, 600), 0);
  const host::RoomPicture small = host::picture_of_room(scene.world);
  EXPECT_EQ(small.players.at(1).position, Vec::units(900, 900));
  EXPECT_EQ(small.bullets.at(0).position, Vec::units(500, 600));
  EXPECT_EQ(small.bullets.at(0).seat, 1);

  for (int bullet = 1; bullet < 9000; ++bullet) scene.launch(bullet % 2 == 0 ? 1 : 0, {}, 0);
  const host::RoomPicture large = host::picture_of_room(scene.world);
  EXPECT_EQ(large.bullet_count, 9000U);
  EXPECT_EQ(large.bullets.size(), 3000U);
  EXPECT_EQ(std::ranges::count(large.bullets, 0, &host::RoomPicture::Mark::seat), 1500);
}

// 100 ticks a second.
struct PacedGauge {
  bool run(int seconds, int late_percent) {
    for (int tick = 0; tick < 101 * seconds; ++tick, due += 10ms) {
      gauge.note(tick % 101 < late_percent, due);
    }
    return gauge.is_overloaded();
  }

  host::LoadGauge gauge;
  link::Time due;
};

TEST(LoadGauge, NeitherAHiccupNorAFewLateTicksStopJoins) {
  PacedGauge paced;
  EXPECT_FALSE(paced.run(1, 90));
  EXPECT_FALSE(paced.run(10, 10));
}

TEST(LoadGauge, LastingLatenessStopsJoinsUntilItIsWellOver) {
  PacedGauge paced;
  EXPECT_TRUE(paced.run(3, 30));
  EXPECT_TRUE(paced.run(10, 10));
  EXPECT_TRUE(paced.run(1, 0));
  EXPECT_FALSE(paced.run(2, 0));
}

}  // namespace
}  // namespace volley::test

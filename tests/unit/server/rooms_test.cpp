// Rooms and sessions: coming, going, and being refused.
#include <gmock/gmock.h>

#include "tests/support/match.hpp"

namespace volley::test {
namespace {

using client::Ending;

content::Game game_for_two() {
  content::Game game = duel();
  game.max_players = 2;
  return game;
}

std::optional<host::JoinRefusal> refusal_of(Match& match, const link::Ticket& ticket) {
  const host::JoinResult result = match.worker.join(ticket);
  if (const auto* refusal = std::get_if<host::JoinRefusal>(&result)) return *refusal;
  return std::nullopt;
}

std::optional<Ending> ending_of(Match& match, const Match::Member& member) {
  return match.run_until([&] { return member.client.ending().has_value(); })
             ? member.client.ending()
             : std::nullopt;
}

TEST(Rooms, RoomIsMadeOnFirstJoinAndEndsWhenLeftEmptyWithItsCountsKept) {
  Match match;
  EXPECT_TRUE(match.report().rooms.empty());
  Match::Member& member = match.join();
  member.client.set_intent({.buttons = fire_button});
  match.run(10);
  const pool::Stats playing = match.report().bullets;
  ASSERT_GT(playing.active, 0U);

  member.client.leave(match.network.now().steady);
  match.run();
  const host::Report report = match.report();
  EXPECT_TRUE(report.rooms.empty());
  EXPECT_TRUE(report.sessions.empty());
  EXPECT_EQ(report.bullets, playing.ended());
}

TEST(Rooms, RoomsDoNotSeeEachOther) {
  Match match;
  Match::Member& shooter = match.join({.room = "a"});
  const Match::Member& elsewhere = match.join({.room = "b"});
  shooter.client.set_intent({.buttons = fire_button});
  match.run(60);
  EXPECT_GT(shooter.replica().bullets_seen(), 0U);
  EXPECT_EQ(elsewhere.replica().bullets_seen(), 0U);
  EXPECT_EQ(picture_of(elsewhere.replica()).players.size(), 1U);
}

TEST(Rooms, IntentsMoveAndAimThePlayerWithoutAGapThroughLoss) {
  Match match;
  match.network.conditions = {.loss_percent = 10, .delay = 40ms, .jitter = 10ms};
  Match::Member& member = match.join();
  member.client.set_intent({.aim = Angle::degrees(90), .throttle = 255, .buttons = fire_button});
  match.run(60);
  match.direct([](sim::World& world) { place(world, 0, Vec::units(100, 100)); });
  const std::uint64_t before = match.report().bullets.taken;
  match.run(300);
  EXPECT_EQ(avatar(match.world(), 0).position(), Vec::units(1100, 100));
  EXPECT_EQ(match.report().bullets.taken - before, 200U);
}

TEST(Rooms, PoolOutlivesItsSessionAndTheNextOneHasANewNumber) {
  Match match(game_for_two());
  const Match::Member& witness = match.join();
  Match::Member& leaver = match.join({.room = "room", .name = "leaver"});
  match.direct([](sim::World& world) {
    place(world, 0, Vec::units(100, 2000));
    sim::launch_bullet(world, world.player(1)->pool, pool::Cap::hard, {});
  });
  leaver.client.leave(match.network.now().steady);
  match.run();
  const Match::Member& newcomer = match.join({.room = "room", .name = "newcomer"});
  ASSERT_EQ(newcomer.seat(), 1);

  const auto sessions = match.report().sessions;
  ASSERT_EQ(sessions.size(), 3U);
  EXPECT_TRUE(sessions[1].left);
  EXPECT_EQ(sessions[1].bullets.active, 1U);
  EXPECT_EQ(sessions[2].id, 3U);
  EXPECT_EQ(sessions[2].bullets.taken, 0U);
  const client::Player& occupant = witness.replica().players()[1];
  EXPECT_EQ(occupant.name, "newcomer");
  EXPECT_LT(picture_of(witness.replica()).bullets.at(0).launched, occupant.joined);

  match.run(120);
  EXPECT_EQ(match.report().sessions.size(), 2U);
  EXPECT_EQ(match.report().bullets.active, 0U);
}

TEST(Rooms, FullRoomRefusesATokenAndTellsWhoeverHadOneAlready) {
  Match match(game_for_two());
  const link::ConnectToken early = match.token_for({.room = "room"});
  match.join();
  match.join();
  EXPECT_EQ(refusal_of(match, {.room = "room", .player = "x"}), host::JoinRefusal::room_full);

  match.network.conditions.loss_percent = 30;
  EXPECT_EQ(ending_of(match, match.add(early)), Ending::room_full);
  EXPECT_EQ(match.report().players, 2U);
}

TEST(Rooms, FullServerRefuses) {
  Match match(duel(), 1, {.max_rooms = 1, .max_sessions = 2});
  const link::ConnectToken early = match.token_for({.room = "room"});
  match.join();
  EXPECT_EQ(refusal_of(match, {.room = "other", .player = "x"}), host::JoinRefusal::server_full);
  match.join();
  EXPECT_EQ(refusal_of(match, {.room = "room", .player = "x"}), host::JoinRefusal::server_full);
  EXPECT_EQ(ending_of(match, match.add(early)), Ending::server_full);
}

TEST(Rooms, NameThatIsTakenOnOneWorkerIsNotChosenOnAnother) {
  const auto shared_limits = std::make_shared<host::SharedLimits>(8, 8);
  Match one(duel(), 1, {.shared_limits = shared_limits});
  Match other(duel(), 2, {.shared_limits = shared_limits});
  ASSERT_FALSE(refusal_of(one, {.room = "match-1", .player = "a"}));
  EXPECT_EQ(std::get<host::Admission>(other.worker.join({.player = "b"})).ticket.room, "match-2");
}

TEST(Rooms, GuestsStayCappedWhenAReloadTakesSeatsAway) {
  Match match;
  for (const char* player : {"a", "b", "c"}) ASSERT_FALSE(refusal_of(match, {.player = player}));
  match.worker.lobby().reload(std::make_shared<content::Game>(game_for_two()), false);
  ASSERT_FALSE(refusal_of(match, {.room = "match-1", .player = "d"}));
  EXPECT_FALSE(match.worker.lobby().public_room_of("a"));
}

TEST(Rooms, UnusedTokensHoldNeitherSeatsNorRooms) {
  Match match(game_for_two(), 1, {.max_rooms = 3});
  for (int asked = 0; asked < 20; ++asked) {
    const std::string unique = std::to_string(asked);
    EXPECT_FALSE(refusal_of(match, {.room = unique, .player = unique}));
    EXPECT_FALSE(refusal_of(match, {.room = "room", .player = unique}));
  }
  EXPECT_EQ(match.report().rooms.size(), 3U);
  match.join();
  match.run(11 * 60);
  EXPECT_EQ(match.report().rooms.size(), 1U);
}

TEST(Rooms, ThoseWhoNameNoRoomFillPublicOnesInTurn) {
  Match match(game_for_two());
  match.join({.room = "private"});
  for (int player = 0; player < 5; ++player) match.add(match.token_for({}));
  match.run(30);
  std::map<std::string, std::size_t> players;
  for (const host::RoomReport& room : match.report().rooms)
    players[room.name.c_str()] = room.players;
  EXPECT_EQ(players,
            (decltype(players){{"match-1", 2}, {"match-2", 2}, {"match-3", 1}, {"private", 1}}));
}

TEST(Rooms, SamePlayerRegainsTheSeatAndPoolEvenInAFullRoom) {
  Match match(game_for_two());
  match.join();
  Match::Member& first = match.join({.room = "room", .player = "same"});
  first.client.set_intent({.buttons = fire_button});
  match.run(30);
  const host::SessionReport before = match.report().sessions.at(1);

  const Match::Member& second = match.join({.room = "room", .player = "same"});
  EXPECT_EQ(ending_of(match, first), Ending::replaced);
  match.run(90);
  EXPECT_TRUE(second.client.playing());
  EXPECT_EQ(second.seat(), before.seat);
  const auto sessions = match.report().sessions;
  ASSERT_EQ(sessions.size(), 2U);
  EXPECT_EQ(sessions[1].id, before.id);
  EXPECT_GE(sessions[1].bullets.taken, before.bullets.taken);
}

TEST(Rooms, BothEndsNoticeSilence) {
  Match match;
  const Match::Member& member = match.join();
  match.network.conditions.loss_percent = 100;
  EXPECT_EQ(ending_of(match, member), Ending::timed_out);
  match.run(30);
  EXPECT_EQ(match.report().absent_players, 1U);
  match.run(match.game.network.grace_ticks);
  EXPECT_TRUE(match.report().rooms.empty());
  EXPECT_EQ(ending_of(match, match.add(match.token_for({}))), Ending::unreachable);
}

TEST(Rooms, ClientsAreToldOfAShutdown) {
  Match match;
  const Match::Member& member = match.join();
  match.worker.shut_down();
  EXPECT_EQ(ending_of(match, member), Ending::server_shut_down);
}

TEST(Rooms, TokenWithoutATicketIsToldSo) {
  Match match;
  const std::uint64_t now = match.network.now().unix_seconds;
  const link::PrivateToken secret = link::new_private_token(match.socket.address(), {});
  EXPECT_EQ(ending_of(match, match.add(link::seal_token(secret, match.key, now, now + 30))),
            Ending::bad_ticket);
}

TEST(Rooms, InvariantsHoldThroughRandomJoinsLeavesAndTakeovers) {
  Match match(duel(), 5);
  match.network.conditions = {10, 10, 0ms, 40ms};
  sim::Random random{5};
  pool::Stats last;
  for (int tick = 0; tick < 3000; ++tick) {
    const link::Ticket ticket{.room = std::to_string(random.between(1, 2)),
                              .player = std::to_string(random.between(1, 10))};
    if (tick % 8 == 0 && !refusal_of(match, ticket)) {
      match.add(match.token_for(ticket)).bot.emplace(tick, match.network.now().steady);
    }
    if (const int back = random.between(1, 30);
        tick % 4 == 0 && back <= std::ssize(match.members)) {
      match.members.end()[-back].client.leave(match.network.now().steady);
    }
    match.run();

    const pool::Stats now = match.report().bullets;
    ASSERT_EQ(now.taken - now.released, now.active);
    ASSERT_EQ(now.created - now.discarded, now.active + now.parked);
    ASSERT_TRUE(now.taken >= last.taken && now.created >= last.created &&
                now.released >= last.released && now.discarded >= last.discarded);
    last = now;
  }
  EXPECT_GT(last.discarded, 5000U);

  for (Match::Member& member : match.members) member.client.leave(match.network.now().steady);
  // A goodbye that is lost leaves the seat kept for the grace period.
  ASSERT_TRUE(match.run_until([&] { return match.report().rooms.empty(); }, 15s + 30s));
  EXPECT_EQ(match.report().bullets.active + match.report().bullets.parked, 0U);
}

}  // namespace
}  // namespace volley::test

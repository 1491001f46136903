// Losing a connection and keeping the seat, and being told why when that is over.
#include <set>

#include <gmock/gmock.h>

#include "server/sim/entities/parts/stats.hpp"
#include "tests/support/match.hpp"

namespace volley::test {
namespace {

using client::Ending;
using State = client::Session::State;

class Reconnection : public testing::Test {
 protected:
  Reconnection() {
    match.network.conditions = far_away;
    match.direct([&](sim::World& world) {
      sim::parts::Stats::add_modifiers(world, avatar(world, 1), {.caps = 7});
    });
    session_client.session.set_intent({.buttons = fire_button});
    match.run(60);
    before = match.report().sessions.at(1);
  }

  void expect_the_same_seat_pool_and_upgrades() {
    ASSERT_TRUE(match.run_until(
        [&] { return session_client.is_playing() && session_client.session.reconnections() > 0; }));
    match.run(60);
    const host::SessionReport after = match.report().sessions.at(1);
    EXPECT_EQ(session_client.replica().game().own_seat, 1);
    EXPECT_EQ(after.id, before.id);
    EXPECT_EQ(after.current.hard_cap, 87U);
    EXPECT_GT(after.bullets.taken, before.bullets.taken + 20);
    EXPECT_TRUE(after.link.connected);
    EXPECT_EQ(session_client.replica().complete_tick(), session_client.replica().tick());
    EXPECT_EQ(std::ranges::count(witness.events, client::Event::Kind::left, &client::Event::kind),
              0);
  }

  [[nodiscard]] std::optional<Ending> ending_within(link::Duration limit) {
    return match.run_until([&] { return session_client.ending().has_value(); }, limit)
               ? session_client.ending()
               : std::nullopt;
  }

  Match match;
  const Match::Member& witness = match.join();
  SessionClient& session_client = match.join_session_client();
  host::SessionReport before;
};

TEST_F(Reconnection, NewAddressGetsTheSeatBeforeTheOldLinkHasTimedOut) {
  session_client.lose_address();
  ASSERT_TRUE(match.run_until([&] { return session_client.session.reconnections() == 1; }, 3s));
  EXPECT_EQ(session_client.sockets_opened(), 2);
  expect_the_same_seat_pool_and_upgrades();

  const auto count = [&](auto is_counted) {
    return std::ranges::count_if(session_client.shots, is_counted, &client::ShotEvent::kind);
  };
  using Kind = client::ShotEvent::Kind;
  session_client.session.set_intent({});
  match.run(60);
  EXPECT_GT(count([](Kind kind) { return kind == Kind::disconnected; }), 0);
  EXPECT_EQ(2 * count([](Kind kind) { return kind == Kind::predicted; }),
            std::ssize(session_client.shots));
}

TEST_F(Reconnection, SeatIsKeptThroughAnOutageOfNearlyTheWholeGrace) {
  session_client.is_cut_off = true;
  match.run(33 * 60);
  EXPECT_EQ(session_client.session.state(), State::reconnecting);
  EXPECT_EQ(match.report().absent_players, 1U);
  EXPECT_FALSE(match.report().sessions.at(1).link.connected);
  EXPECT_FALSE(match.world().player(1)->invulnerable());
  session_client.is_cut_off = false;
  expect_the_same_seat_pool_and_upgrades();
}

TEST_F(Reconnection, AfterTheGraceBothEndsGiveUp) {
  session_client.is_cut_off = true;
  EXPECT_EQ(ending_within(40s), Ending::timed_out);
  EXPECT_EQ(match.report().players, 1U);
  EXPECT_EQ(witness.events.back().kind, client::Event::Kind::left);
}

TEST_F(Reconnection, OutageShorterThanTheTimeoutEndsInTheSameSession) {
  session_client.is_cut_off = true;
  match.run(180);
  session_client.is_cut_off = false;
  match.run(300);
  EXPECT_TRUE(session_client.is_playing());
  EXPECT_LE(session_client.sockets_opened(), 2);
  EXPECT_EQ(match.report().sessions.at(1).id, before.id);
}

TEST_F(Reconnection, ClientThatTheServerCannotHearIsToldSoAndComesBack) {
  match.network.tap = [](const Datagram& sent) { return sent.from.port != 30000; };
  ASSERT_TRUE(
      match.run_until([&] { return session_client.session.state() == State::reconnecting; }));
  EXPECT_EQ(session_client.session.client()->ending(), Ending::not_heard);
  expect_the_same_seat_pool_and_upgrades();
}

TEST_F(Reconnection, NewestLinkWinsAndTheOldOneIsToldAndDoesNotRetry) {
  const SessionClient& newer = match.join_session_client();
  EXPECT_EQ(ending_within(1s), Ending::replaced);
  match.run(600);
  EXPECT_EQ(session_client.sockets_opened(), 1);
  EXPECT_TRUE(newer.is_playing());
  EXPECT_EQ(newer.replica().game().own_seat, 1);
}

TEST_F(Reconnection, OldLinkThatMissedItsFarewellCannotTakeTheSeatBack) {
  session_client.is_cut_off = true;
  const SessionClient& newer = match.join_session_client();
  match.run(180);
  session_client.is_cut_off = false;
  EXPECT_EQ(ending_within(10s), Ending::replaced);
  match.run(300);
  EXPECT_TRUE(newer.is_playing());
  EXPECT_EQ(newer.session.reconnections(), 0U);
}

TEST_F(Reconnection, RetryForASeatThatIsGoneIsToldSoAndStartsNoSession) {
  session_client.is_cut_off = true;
  SessionClient& newer = match.join_session_client();
  newer.session.leave(match.network.now().steady);
  match.run(180);
  session_client.is_cut_off = false;
  EXPECT_EQ(ending_within(10s), Ending::seat_lost);
  match.run(30);
  EXPECT_EQ(match.report().players, 1U);
}

TEST_F(Reconnection, LeavingGivesTheSeatUpAtOnceAndAShutdownIsNotRetried) {
  SessionClient& other = match.join_session_client({.room = "room", .player = "other"});
  other.session.leave(match.network.now().steady);
  match.run(10);
  EXPECT_EQ(match.report().players, 2U);

  match.worker.shut_down();
  EXPECT_EQ(ending_within(1s), Ending::server_shut_down);
  EXPECT_EQ(session_client.sockets_opened(), 1);
}

TEST(Endings, GameWithNoGraceFreesTheSeatWithTheLinkAndTheClientDoesNotRetry) {
  content::Game game = duel();
  game.network.grace_ticks = 0;
  Match match(game);
  SessionClient& session_client = match.join_session_client();
  session_client.lose_address();
  match.run(320);
  EXPECT_EQ(session_client.ending(), Ending::timed_out);
  EXPECT_EQ(session_client.sockets_opened(), 1);
  EXPECT_TRUE(match.report().rooms.empty());
}

TEST(Endings, TokenOfAnotherProtocolIsNamedAtOnce) {
  Match match;
  link::ConnectToken token = match.token_for({.room = "room"});
  ++token.sealed.protocol;
  EXPECT_EQ(match.add(token).client.ending(), Ending::wrong_protocol);
}

TEST(Endings, EachHasWordsOfItsOwnAndEachFarewellAnEndingOfItsOwn) {
  std::set<std::string_view> words;
  std::set<Ending> endings;
  for (const fb::Farewell farewell : fb::EnumValuesFarewell())
    endings.insert(client::ending_of(farewell));
  EXPECT_EQ(endings.size(), std::size(fb::EnumValuesFarewell()));
  constexpr auto count = static_cast<std::size_t>(Ending::too_talkative) + 1;
  for (std::size_t ending = 0; ending < count; ++ending)
    words.insert(client::describe(static_cast<Ending>(ending)));
  EXPECT_EQ(words.size(), count);
}

TEST(LinkFigures, SessionReportsItsRoundTripLossAndBytes) {
  Match match;
  match.network.conditions = {.loss_percent = 10, .delay = 75ms};
  const Match::Member& member = match.join();
  double loss = 0;
  for (int second = 0; second < 60; ++second) {
    match.run(60);
    loss += match.report().sessions[0].link.loss / 60;
  }
  const host::LinkReport link = match.report().sessions[0].link;
  EXPECT_NEAR(loss, 0.1, 0.02);
  EXPECT_THAT(link.round_trip, testing::AllOf(testing::Ge(150ms), testing::Le(210ms)));
  EXPECT_NEAR(
      static_cast<double>(member.client.payload_bytes()) / static_cast<double>(link.sent_bytes),
      0.9, 0.03);
  EXPECT_GT(link.received_bytes, 60U * 25 * 70);
}

}  // namespace
}  // namespace volley::test

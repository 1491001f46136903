// Kicks, by a backend or by the rules, and the tokens that they make void.
#include "tests/backend/rig.hpp"

namespace volley::test {
namespace {

using client::Ending;

class Kick : public testing::Test {
 protected:
  void kick_by_backend(std::size_t seat) {
    ASSERT_TRUE(match.worker.lobby().find("room")->kick(match.report().sessions.at(seat).id));
  }

  const link::Ticket ada{.room = "room", .name = "Ada", .player = "ada"};
  Match match{scripted_game({{"rules.lua", R"(
    events.on("join", function(player)
      if player.name == "Eve" then player:kick("Come back at level " .. ("9"):rep(300)) end
    end)
    events.on("leave", function(player) game.publish("left", player.name) end)
    events.on("message", function(player, name, reason)
      if name == "bot" then
        game.add_bot("Eve")
      else
        player:kick(reason)
      end
    end))"}})};
};

TEST_F(Kick, VoidsThePlayersUnusedTokensForThatRoomAndNoOthers) {
  match.join(ada);
  const link::ConnectToken spare = match.token_for(ada);
  const link::ConnectToken from_backend = minted(match, ada);
  const link::ConnectToken to_watch = minted(match, {"room", "Ada", "ada", true});
  const link::ConnectToken elsewhere = match.token_for({.room = "other", .player = "ada"});
  const link::ConnectToken graces = match.token_for({.room = "room", .player = "grace"});
  kick_by_backend(0);
  EXPECT_EQ(outcome_of(match, spare), Ending::kicked);
  EXPECT_EQ(outcome_of(match, from_backend), Ending::kicked);
  EXPECT_EQ(outcome_of(match, elsewhere), std::nullopt);
  EXPECT_EQ(outcome_of(match, graces), std::nullopt);
  EXPECT_EQ(outcome_of(match, to_watch), Ending::kicked);
}

TEST_F(Kick, VoidsThemEvenOnceTheRoomHasEnded) {
  match.join(ada);
  const link::ConnectToken spare = match.token_for(ada);
  kick_by_backend(0);
  ASSERT_TRUE(match.run_until([&] { return match.report().rooms.empty(); }));
  match.run(20 * 60);
  EXPECT_EQ(outcome_of(match, spare), Ending::kicked);
  EXPECT_THAT(match.report().rooms, IsEmpty());
}

TEST_F(Kick, VoidsATokenWhoseConnectionHasYetToSayHello) {
  match.join(ada);
  const Match::Member& second = match.add(match.token_for(ada));
  ASSERT_TRUE(match.run_until([&] { return match.worker.connections() == 2; }));
  kick_by_backend(0);
  ASSERT_TRUE(match.run_until([&] { return second.client.playing() || second.client.ending(); }));
  EXPECT_EQ(second.client.ending(), Ending::kicked);
}

TEST_F(Kick, IsNoBanSoALaterTokenWorks) {
  match.join(ada);
  kick_by_backend(0);
  EXPECT_EQ(outcome_of(match, match.token_for(ada)), std::nullopt);
  kick_by_backend(0);
  match.run(61);
  EXPECT_EQ(outcome_of(match, minted(match, ada)), std::nullopt);
}

TEST_F(Kick, AtTheJoinTurnsThePlayerAwayWithTheReasonBeforeTheySeeTheRoom) {
  const Listener grace(match, "Grace");
  match.network.conditions = poor_link;
  const SessionClient& eve = match.add_session_client({"room", "Eve", "eve"});
  ASSERT_TRUE(match.run_until([&] { return eve.ending().has_value(); }));
  EXPECT_EQ(eve.ending(), Ending::kicked);
  EXPECT_EQ(eve.session.failure().value().message, "Come back at level " + std::string(237, '9'));
  EXPECT_EQ(eve.session.client(), nullptr);
  match.run(60);
  EXPECT_EQ(match.report().players, 1U);
  EXPECT_EQ(grace.client().values().at("left"), R"("Eve")");
}

TEST_F(Kick, InMidMatchGivesTheReasonAndVoidsTokensToo) {
  const Listener grace(match, "Grace");
  const link::ConnectToken spare = match.token_for({.room = "room", .player = "Grace"});
  grace.say("out", R"("Trop tard, désolé")");
  ASSERT_TRUE(match.run_until([&] { return grace.session_client.ending().has_value(); }));
  EXPECT_EQ(grace.session_client.session.failure().value().message, "Trop tard, désolé");
  EXPECT_EQ(outcome_of(match, spare), Ending::kicked);
}

TEST_F(Kick, RemovesABot) {
  Listener grace(match, "Grace");
  grace.say("bot");
  grace.listen(30);
  EXPECT_EQ(grace.client().values().at("left"), R"("Eve")");
  EXPECT_EQ(match.report().bots, 0U);
}

TEST_F(Kick, ReasonBecomesOneLineOfPlainText) {
  const Listener grace(match, "Grace");
  grace.say("out", R"("a\nb\u001b[2J\u202ec")");
  ASSERT_TRUE(match.run_until([&] { return grace.session_client.ending().has_value(); }));
  EXPECT_EQ(grace.session_client.session.failure().value().message, "a b [2J c");
}

TEST_F(Kick, OfTheFirstToComeLeavesABackendsRoomWaitingForTheOthers) {
  ASSERT_EQ(match.worker.open_room({.name = "room",
                                    .game = std::make_shared<content::Game>(match.game),
                                    .max_players = 2,
                                    .join_timeout = 60s}),
            std::nullopt);
  EXPECT_EQ(outcome_of(match, minted(match, {"room", "Eve", "eve"})), Ending::kicked);
  match.run(30 * 60);
  ASSERT_EQ(outcome_of(match, minted(match, ada)), std::nullopt);
  EXPECT_EQ(match.report().rooms.at(0).max_players, 2U);
  EXPECT_LT(match.world().tick.value, 60U);
  kick_by_backend(0);
  match.run(2);
  EXPECT_THAT(match.report().rooms, IsEmpty());
}

TEST_F(Kick, TicketForARoomOfDotsIsBad) {
  EXPECT_EQ(outcome_of(match, minted(match, {.room = "..", .player = "p"})), Ending::bad_ticket);
}

}  // namespace
}  // namespace volley::test

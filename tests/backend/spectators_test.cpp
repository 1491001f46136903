// Spectators, on the simulated network.
#include "server/content/game_folder.hpp"
#include "tests/backend/rig.hpp"
#include "tests/support/shown.hpp"

namespace volley::test {
namespace {

link::Ticket watching(const std::string& id = "sam") { return {"room", "Sam", id, true}; }

content::Game game_to_watch(const std::string& more = {}) {
  return scripted_game({{"more.toml", R"(
    room.max_players = 2
    room.spectators = "anyone"
    levels.cave.arena = { width = 500, height = 500 }
  )" + more},
                        {"rules.lua", R"(
    local joins = 0
    events.on("join", function() joins = joins + 1 game.publish("joins", joins) end)
    events.on("message", function(player, name)
      player:send("whisper", name)
      game.send("shout", name)
      if name == "cave" then game.change_level("cave") end
      for _ = 1, name == "flood" and 40 or 0 do player:send("bulk", ("x"):rep(50000)) end
      if name == "finale" then
        events.on("level", function() game.send("last", 1) game.finish("won") end)
        game.change_level("cave")
      end
      if name == "finish" then game.finish("won") end
    end))"}});
}

// What the spectator's replica has wrong, once it is complete.
std::string difference_for(Match& match, const Match::Member& spectator) {
  EXPECT_TRUE(match.run_until(
      [&] { return spectator.is_complete() && spectator.replica().tick() == match.world().tick; }));
  Picture seen = picture_of(spectator.replica());
  seen.view.reset();
  return first_difference(picture_of(match.world()), seen);
}

TEST(Spectator, TakesNoSeatHasNoPoolAndIsUnknownToTheRules) {
  Match match(game_to_watch());
  Listener ada(match, "Ada");
  Match::Member& sam = match.join(watching());
  match.join();
  match.join(watching("second"));
  sam.client.set_intent({.throttle = 255, .buttons = fire_button});
  sam.client.watch_pool(true);
  ASSERT_TRUE(sam.client.send("finish", "null"));
  EXPECT_THAT(ada.listen(60), testing::Each(testing::Field(&Said::name, "joins")));

  const host::Report report = match.report();
  EXPECT_EQ(report.players, 2U);
  EXPECT_EQ(report.sessions.size(), 2U);
  EXPECT_EQ(report.spectators.size(), 2U);
  EXPECT_EQ(report.bullets.taken, 0U);
  EXPECT_EQ(sam.client.values().at("joins"), "2");
  EXPECT_THAT(sam.shots, IsEmpty());
  EXPECT_EQ(sam.client.pool(), std::nullopt);
}

TEST(Spectator, HasAllOfEachBundledGameRightAfterABadLink) {
  for (const std::string name : {"skirmish", "arsenal", "horde", "dungeon"}) {
    Match match(content::load_game(VOLLEY_SOURCE_DIR "/server/games/" + name, {}));
    for (int bot = 0; bot < 3; ++bot) match.add_bot();
    match.run(120);
    match.network.conditions = poor_link;
    const Match::Member& sam = match.add(minted(match, watching()));
    match.run(600);
    match.network.conditions = {};
    match.run(30);
    ASSERT_TRUE(sam.client.playing()) << name;
    EXPECT_GT(sam.replica().bullets_seen(), 10U) << name;
    EXPECT_EQ(difference_for(match, sam), "") << name;
  }
}

TEST(Spectator, SeesTheWholeArenaOrWhatTheFollowedPlayerDoes) {
  Match match(game_to_watch("room.view = [200, 200]"));
  const Seat near = match.join().seat();
  const Seat far = match.join().seat();
  match.place(near, Vec::units(100, 100));
  match.place(far, Vec::units(900, 900));
  Match::Member& sam = match.join(watching());
  const auto seen_when_following = [&](std::optional<Seat> seat) {
    sam.client.follow(seat);
    match.run(30);
    return std::pair(player_on(sam.screen(), near).has_value(),
                     player_on(sam.screen(), far).has_value());
  };
  EXPECT_EQ(seen_when_following(near), std::pair(true, false));
  EXPECT_EQ(seen_when_following(far), std::pair(false, true));
  EXPECT_EQ(seen_when_following(std::nullopt), std::pair(true, true));
  EXPECT_EQ(seen_when_following(255), std::pair(true, true));

  match.members[0].client.follow(far);
  match.run(30);
  EXPECT_FALSE(player_on(match.members[0].screen(), far)) << "a player cannot borrow a view";
}

TEST(Spectator, ScreenKeepsJustAheadOfTheSnapshotsHoweverFarAway) {
  Match match(game_to_watch());
  match.join();
  match.network.conditions = far_away;
  const Match::Member& sam = match.join(watching());
  for (const auto delay : {75ms, 200ms, 10ms}) {
    match.network.conditions.delay = delay;
    match.run(600);
    const std::int32_t lead = sam.screen().own_time().tick - sam.replica().tick().value();
    EXPECT_THAT(lead, testing::AllOf(testing::Ge(0), testing::Le(4))) << delay.count();
  }
}

TEST(Spectator, HearsWhatAllHearFollowsALevelAndGetsTheResult) {
  Match match(game_to_watch());
  const Listener ada(match, "Ada");
  const SessionClient& sam = match.join_session_client(watching());
  Lines heard;
  for (const char* order : {"hello", "cave", "finish"}) {
    ada.say(order);
    for (int tick = 0; tick < 60; ++tick) {
      match.run();
      for (const Said& said : sam.session.messages()) heard.push_back(said.name);
    }
  }
  EXPECT_THAT(heard, testing::Contains("shout").Times(3));
  EXPECT_THAT(heard, testing::Not(testing::Contains("whisper")));
  EXPECT_EQ(sam.replica().game().level, "cave");
  EXPECT_EQ(sam.session.result(), R"("won")");
  EXPECT_EQ(sam.ending(), client::Ending::match_over);
}

TEST(Spectator, WhoIsLoadingALevelMissesNoMessageAndNoResult) {
  Match match(game_to_watch());
  const Listener ada(match, "Ada");
  const SessionClient& sam = match.join_session_client(watching());
  ada.say("finale");
  Lines heard;
  ASSERT_TRUE(match.run_until([&] {
    for (const Said& said : sam.session.messages()) heard.push_back(said.name);
    return sam.ending().has_value();
  }));
  EXPECT_THAT(heard, testing::Contains("last"));
  EXPECT_EQ(sam.session.result(), R"("won")");
}

TEST(Spectator, DoesNotSetThePaceOfAPlayersMessages) {
  Match match(game_to_watch());
  Listener ada(match, "Ada");
  match.join(watching());
  ada.say("flood");
  EXPECT_EQ(std::ranges::count(ada.listen(60 * 60), "bulk", &Said::name), 40);
}

TEST(Spectator, WithAPlayersIdDoesNotGetTheirSeat) {
  Match match(game_to_watch());
  const Listener ada(match, "Ada");
  const Match::Member& double_of_ada = match.join(watching("Ada"));
  match.run(30);
  EXPECT_TRUE(double_of_ada.replica().game().is_spectator);
  EXPECT_TRUE(ada.session_client.is_playing());
}

TEST(Spectator, ComesBackAfterALostConnectionAndStillFollows) {
  Match match(game_to_watch("room.view = [200, 200]"));
  const Seat followed = match.join().seat();
  const Seat other = match.join().seat();
  match.place(followed, Vec::units(100, 100));
  match.place(other, Vec::units(900, 900));
  SessionClient& sam = match.join_session_client(watching());
  sam.session.follow(followed);
  for (const int seconds_away : {2, 10}) {
    sam.lose_address();
    sam.is_cut_off = true;
    match.run(seconds_away * 60);
    sam.is_cut_off = false;
    ASSERT_TRUE(match.run_until([&] { return sam.is_playing(); })) << seconds_away;
    match.run(30);
    EXPECT_FALSE(sam.replica().sees(sam.replica().players()[other]));
    EXPECT_EQ(match.report().spectators.size(), 1U);
  }
}

TEST(Spectator, NeitherMakesARoomNorKeepsOneOpen) {
  Match match(game_to_watch(), 1, {.max_sessions = 2});
  EXPECT_EQ(outcome_of(match, minted(match, watching())), client::Ending::room_closed);
  Match::Member& player = match.join();
  const Match::Member& sam = match.join(watching());
  EXPECT_EQ(outcome_of(match, minted(match, watching("third"))), client::Ending::server_full);
  player.client.leave(match.network.now().steady);
  ASSERT_TRUE(match.run_until([&] { return sam.client.ending().has_value(); }));
  EXPECT_EQ(sam.client.ending(), client::Ending::room_closed);
  EXPECT_THAT(match.report().rooms, IsEmpty());
  match.join();
  match.join();
}

TEST(Spectator, WaitsInABackendsRoomUntilItsFirstPlayerComesOrItEnds) {
  for (const bool player_comes : {true, false}) {
    Match match(game_to_watch());
    ASSERT_EQ(match.worker.open_room({.name = "room",
                                      .game = std::make_shared<content::Game>(match.game),
                                      .join_timeout = 30s}),
              std::nullopt);
    const Match::Member& sam = match.add(match.token_for(watching()));
    match.run(20 * 60);
    EXPECT_EQ(match.world().tick.value, 0U);
    if (player_comes) match.join();
    ASSERT_TRUE(match.run_until([&] { return sam.client.playing() || sam.client.ending(); }, 20s));
    EXPECT_EQ(sam.client.ending(),
              player_comes ? std::nullopt : std::optional(client::Ending::room_closed));
  }
}

TEST(Spectator, KeepsWatchingWhenASaveGivesTheGameMoreSeats) {
  Match match(game_to_watch());
  match.join();
  const Match::Member& sam = match.join(watching());
  const auto larger = std::make_shared<content::Game>(match.game);
  larger->max_players = 5;
  match.worker.lobby().reload(larger, true);
  for (int player = 0; player < 3; ++player) match.join();
  EXPECT_EQ(sam.seat(), 5);
  EXPECT_EQ(difference_for(match, sam), "");
}

TEST(Spectator, IsRefusedBeyondTheGamesNumberAndWithAnOldClient) {
  Match match(game_to_watch("room.max_spectators = 1"));
  match.join();
  match.members_version = 1;
  EXPECT_EQ(outcome_of(match, minted(match, watching())), client::Ending::wrong_version);
  match.members_version = wire::version;
  match.join(watching());
  EXPECT_EQ(outcome_of(match, minted(match, watching("second"))), client::Ending::room_full);
  EXPECT_THAT(mistakes_in("room = { max_players = 120, max_spectators = 9 }"),
              HasSubstr("max_spectators"));
}

}  // namespace
}  // namespace volley::test

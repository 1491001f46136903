// A profile's way from a backend to the rules.
#include "server/replay/playback.hpp"
#include "tests/backend/rig.hpp"

namespace volley::test {
namespace {

content::Game game_that_tells_gold() {
  return scripted_game(
      {{"more.toml", "levels.cave.arena = { width = 500, height = 500 }"}, {"rules.lua", R"(
    local function tell(player) game.publish(player.name, player.profile and player.profile.gold or "none") end
    events.on("join", tell)
    events.on("message", function(player, name)
      if name == "cave" then game.change_level("cave") end
      if name == "die" then player:hurt(1000) end
      if name == "own" then player.profile = { gold = "own" } end
      game.publish(player.name, nil)
      tell(player)
    end))"}});
}

class Profile : public testing::Test {
 protected:
  link::ConnectToken token_with(const std::string& profile) {
    return link::read_token(
               std::get<host::Admission>(match.worker.join(ada, {true, profile})).token)
        .value();
  }
  client::Client& enter(link::ConnectToken token) {
    EXPECT_EQ(outcome_of(match, std::move(token)), std::nullopt);
    return match.members.back().client;
  }
  std::string gold_of(const client::Client& client) {
    match.run(30);
    return client.values().at("Ada");
  }
  void leave(client::Client& client) {
    client.leave(match.network.now().steady);
    match.run(5);
  }

  const link::Ticket ada{.room = "room", .name = "Ada", .player = "ada"};
  TemporaryFolder replays;
  std::optional<replay::DiskWriter> disk_writer{std::in_place};
  Match match{game_that_tells_gold(), 1, {.storage = {&disk_writer.value(), replays.path()}}};
};

TEST_F(Profile, LastsThroughDeathsAndLevelsUntilTheScriptPutsItsOwnThere) {
  client::Client& client = enter(token_with(R"({"gold": 9007199254740993})"));
  EXPECT_EQ(gold_of(client), "9007199254740993");
  for (const char* order : {"die", "cave", "again"}) {
    ASSERT_TRUE(client.send(order, "null"));
    match.run(300);
    EXPECT_EQ(gold_of(client), "9007199254740993") << order;
  }
  ASSERT_TRUE(client.send("own", "null"));
  EXPECT_EQ(gold_of(client), R"("own")");
}

TEST_F(Profile, IsUsedOnceAndByItsOwnPlayerAndRoom) {
  const link::ConnectToken first = token_with(R"({"gold": 1})");
  EXPECT_EQ(gold_of(enter(match.token_for({"other", "Ada", "ada"}))), R"("none")");
  EXPECT_EQ(gold_of(enter(match.token_for({"room", "Ada", "grace"}))), R"("none")");
  client::Client& client = enter(first);
  EXPECT_EQ(gold_of(client), "1");
  leave(client);
  EXPECT_EQ(gold_of(enter(match.token_for(ada))), R"("none")");
}

TEST_F(Profile, OfAReconnectionChangesNothingAndWaitsForTheNextSession) {
  enter(token_with(R"({"gold": 1})"));
  client::Client& again = enter(token_with(R"({"gold": 2})"));
  ASSERT_TRUE(again.send("again", "null"));
  EXPECT_EQ(gold_of(again), "1");
  leave(again);
  EXPECT_EQ(gold_of(enter(match.token_for(ada))), "2");
}

TEST_F(Profile, IsReplacedByOneThatComesWhileTheClientLoads) {
  const client::Client& client = match.add(token_with(R"({"gold": 1})")).client;
  ASSERT_TRUE(match.run_until([&] { return match.worker.connections() == 1; }));
  ASSERT_EQ(match.worker.set_profile(ada, R"({"gold": 2})", 1s), std::nullopt);
  EXPECT_EQ(gold_of(client), "2");
}

TEST_F(Profile, SetAheadWaitsForAMintedTokenForAsLongAsAsked) {
  ASSERT_EQ(match.worker.set_profile(ada, R"({"gold": 1})", 100s), std::nullopt);
  ASSERT_EQ(match.worker.set_profile(ada, R"({"gold": 2})", 100s), std::nullopt);
  match.run(90 * 60);
  client::Client& client = enter(minted(match, ada));
  EXPECT_EQ(gold_of(client), "2");
  leave(client);

  ASSERT_EQ(match.worker.set_profile(ada, R"({"gold": 3})", 1s), std::nullopt);
  match.run(3 * 60);
  EXPECT_EQ(gold_of(enter(minted(match, ada))), R"("none")");
}

TEST_F(Profile, WhatWaitsIsBounded) {
  const std::string largest(max_profile_bytes, ' ');
  const auto set = [&](int player) {
    return match.worker.set_profile({.room = "room", .player = std::to_string(player)}, largest,
                                    1s);
  };
  for (int player = 0; player < 1024; ++player) ASSERT_EQ(set(player), std::nullopt);
  EXPECT_EQ(set(1024), host::JoinRefusal::profiles_waiting);
  EXPECT_EQ(set(0), std::nullopt) << "one that replaces another takes no more space";
  match.run(3 * 60);
  EXPECT_EQ(set(1024), std::nullopt);
}

TEST_F(Profile, IsInTheReplayButNotInItsListing) {
  client::Client& client = enter(token_with(R"({"gold": 1, "note": "private"})"));
  EXPECT_EQ(gold_of(client), "1");
  leave(client);
  ASSERT_THAT(match.report().rooms, IsEmpty());
  disk_writer.reset();
  const auto file = std::filesystem::directory_iterator(replays.path())->path();
  std::ostringstream said;
  EXPECT_EQ(replay::play_back(file, true, said), replay::Verdict::confirmed) << said.str();
  EXPECT_THAT(said.str(), testing::Not(HasSubstr("private")));
}

TEST_F(Profile, IsGivenAgainWhenASaveRestartsTheMatch) {
  const auto game = std::make_shared<content::Game>(match.game);
  const client::Client& client = enter(token_with(R"({"gold": 4})"));
  match.worker.lobby().reload(game, true);
  match.run(60);
  EXPECT_EQ(gold_of(client), "4");
}

}  // namespace
}  // namespace volley::test

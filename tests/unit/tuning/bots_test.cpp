// Bots that a game's rules add, in rooms with real clients.

#include "server/replay/playback.hpp"
#include "tests/unit/scripts/listener.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

content::Game game_with_bots(const std::string& at_start = {}) {
  return scripted_game(
      {{"more.toml", "room.max_players = 3\nlevels.cave.arena = { width = 500, height = 500 }"},
       {"rules.lua", R"(
    local function named(name)
      for _, player in ipairs(world.players()) do if player.name == name then return player end end
    end
    local orders = {
      add = game.add_bot,
      fill = game.fill_with_bots,
      remove = function(name) game.remove_bot(named(name)) end,
      steer = function(input) named("Eve"):set_input(input) end,
      steer_person = function() named("Ada"):set_input({}) end,
      offer = function() named("Eve"):send("choose", { "a", "b" }) end,
      choose = function(value) game.publish("chosen", value) end,
      cave = function() game.change_level("cave") end,
      churn = function()
        events.on("tick", function()
          game.add_bot("Eve")
          if named("Eve") then game.remove_bot(named("Eve")) end
        end)
      end,
    }
    local joins = 0
    events.on("join", function() joins = joins + 1 game.publish("joins", joins) end)
    events.on("message", function(_, name, value) orders[name](value) end)
    events.on("start", function() )" +
                         at_start + " end)"}});
}

// With a star for each that is marked as a bot.
Lines players_seen_by(const Listener& listener) {
  Lines names;
  for (const client::Player& player : listener.client().replica()->players()) {
    if (player.vitals.occupied) names.push_back(player.name + (player.is_bot ? "*" : ""));
  }
  return names;
}

class ServerBots : public testing::Test {
 protected:
  void order(const std::string& name, const std::string& json = "null", int ticks = 20) {
    ada.say(name, json);
    ada.listen(ticks);
  }

  Match match{game_with_bots()};
  Listener ada{match, "Ada"};
};

TEST_F(ServerBots, AreMarkedAndCountedApartAndHuntFromAPoolOfTheirOwn) {
  order("add", R"("Eve")", 240);
  EXPECT_THAT(players_seen_by(ada), ElementsAre("Ada", "Eve*"));
  const host::Report report = match.report();
  EXPECT_EQ(std::tuple(report.players, report.bots, report.absent_players, report.load),
            std::tuple(1U, 1U, 0U, 1U));
  EXPECT_TRUE(report.sessions.at(1).is_bot);
  EXPECT_EQ(report.sessions.at(1).current.hard_cap, 80U);
  EXPECT_GT(report.sessions.at(1).kills, 0);

  order("remove", R"("Eve")");
  EXPECT_THAT(players_seen_by(ada), ElementsAre("Ada"));
}

TEST_F(ServerBots, FollowTheScriptsInputThroughAChangeOfLevelUntilItLetsGo) {
  order("add", R"("Eve")");
  order("steer", R"({"move_y": -1, "aim": 90, "buttons": {"alt_fire": true}})");
  order("cave");
  const Intent set{.heading = Angle::degrees(270),
                   .aim = Angle::degrees(90),
                   .throttle = 255,
                   .buttons = alt_fire_button};
  EXPECT_EQ(match.world().player(1)->intent, set);
  order("steer");
  EXPECT_TRUE(match.world().player(1)->intent.holds(fire_button));
}

TEST_F(ServerBots, AnswerAChoiceWhileTheyHunt) {
  order("add", R"("Eve")");
  order("offer");
  EXPECT_THAT(ada.client().values().at("chosen"), testing::AnyOf("1", "2"));
}

TEST_F(ServerBots, FillEmptySeatsAndGiveWayToPeopleTheFillersFirst) {
  order("fill", "3");
  order("add", R"("Eve")");
  EXPECT_THAT(players_seen_by(ada), ElementsAre("Ada", "bot-2*", "Eve*"));
  const Listener grace(match, "Grace");
  ada.listen(20);
  EXPECT_THAT(players_seen_by(ada), ElementsAre("Ada", "Grace", "Eve*"));
  const Listener hedy(match, "Hedy");
  order("add", R"("Late")");
  EXPECT_THAT(players_seen_by(ada), ElementsAre("Ada", "Grace", "Hedy"));
  grace.session_client.session.leave(match.network.now().steady);
  ada.listen(20);
  EXPECT_THAT(players_seen_by(ada), ElementsAre("Ada", "bot-2*", "Hedy"));
  order("fill", "0");
  EXPECT_THAT(players_seen_by(ada), ElementsAre("Ada", "Hedy"));
}

TEST_F(ServerBots, KeepNoRoomAlive) {
  order("fill", "3");
  ada.session_client.session.leave(match.network.now().steady);
  match.run(10);
  EXPECT_THAT(match.report().rooms, IsEmpty());
}

TEST_F(ServerBots, CanBeKicked) {
  order("add", R"("Eve")");
  EXPECT_TRUE(match.worker.lobby().find("room")->kick(match.report().sessions.at(1).id));
  ada.listen(20);
  EXPECT_THAT(players_seen_by(ada), ElementsAre("Ada"));
}

TEST_F(ServerBots, JoinAtABoundedRate) {
  order("churn", "null", 600);
  EXPECT_NEAR(std::stoi(ada.client().values().at("joins")), 104, 5);
}

TEST_F(ServerBots, APersonCannotBeSteered) {
  order("steer_person");
  EXPECT_THAT(match.report().recent_failures.at(0)->message,
              HasSubstr("rules.lua:10: only a bot's input can be set"));
}

TEST(ServerBotsAtTheStart, WaitForAPerson) {
  Match match(game_with_bots("game.add_bot('Eve')"));
  const link::ConnectToken token = match.token_for({.room = "room"});
  match.run(30);
  EXPECT_EQ(match.report().bots, 0U);
  match.add(token);
  match.run(30);
  EXPECT_EQ(match.report().bots, 1U);
}

TEST(ServerBotsAtTheStart, ReplayExactly) {
  const TemporaryFolder folder;
  {
    replay::DiskWriter writer;
    Match match(game_with_bots(R"(game.add_bot("Eve") game.fill_with_bots(3)
      events.on("join", function(player) game.send("bot", game.is_bot(player)) end))"),
                1, {.storage = {.disk_writer = &writer, .replays = folder.path()}});
    Listener ada(match, "Ada");
    ada.listen(200);
    ada.say("steer", R"({"move_x": 1, "buttons": {"fire": true}})");
    Listener(match, "Grace").listen(200);
  }
  std::ostringstream listing;
  EXPECT_EQ(replay::play_back(*std::filesystem::directory_iterator(folder.path()), true, listing),
            replay::Verdict::confirmed);
  EXPECT_THAT(listing.str(), HasSubstr("Eve"));
}

}  // namespace
}  // namespace volley::test

// However a room ends, its rules get to finish, and the result reaches the disk and the players.
#include <boost/json/parse.hpp>

#include "server/replay/playback.hpp"
#include "tests/unit/scripts/listener.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

class Closing : public testing::Test {
 protected:
  static content::Game game() {
    return scripted_game({{"rules.lua", R"(
      local story = {}
      local orders = {
        finish = function() game.finish("won") end,
        oops = function() game.finish("won") error("later in the same tick") end,
        spin = function() game.finish("won") while true do end end,
        sulk = function() events.on("closing", function() error("on closing") end) end,
      }
      events.on("message", function(_, name) orders[name]() end)
      events.on("closing", function(reason)
        table.insert(story, reason)
        game.send("closing", reason)
        if #world.players() == 0 then game.finish(table.concat(story, " ")) end
      end)
      events.on("leave", function(player)
        table.insert(story, player.name)
        if #story == 3 and story[1] ~= "Ada" then game.finish(table.concat(story, " ")) end
      end))"}});
  }

  /// Waits for the room to end. Returns the result in its file, or "" if there is none, and checks
  /// that its replay agrees.
  std::string stored_result() {
    EXPECT_TRUE(match.run_until([&] { return match.report().rooms.empty(); }, 60s));
    disk_writer.reset();
    EXPECT_TRUE(result_writer.close());
    std::ostringstream said;
    const auto replay = std::filesystem::directory_iterator(replays.path())->path();
    EXPECT_EQ(replay::play_back(replay, false, said), replay::Verdict::confirmed) << said.str();
    if (std::filesystem::is_empty(results.path())) return {};
    const std::string text = read_file(std::filesystem::directory_iterator(results.path())->path());
    return std::string(boost::json::parse(text).at("result").as_string());
  }

  [[nodiscard]] host::Room& room() { return *match.worker.lobby().find("room"); }

  TemporaryFolder replays;
  TemporaryFolder results;
  std::optional<replay::DiskWriter> disk_writer{std::in_place};
  results::Writer result_writer{results.path()};
  Match match{game(), 1, {.storage = {&disk_writer.value(), replays.path(), &result_writer}}};
  Listener ada{match, "Ada"};
  Listener grace{match, "Grace"};
};

TEST_F(Closing, BackendClosesTheRoom) {
  match.network.conditions = poor_link;
  room().close(fb::Farewell::RoomClosed);
  EXPECT_THAT(ada.listen(120), ElementsAre(Said{Said::Kind::game, "closing", R"("closed")"},
                                           Said{Said::Kind::result, "", R"("closed Ada Grace")"}));
  EXPECT_EQ(ada.session_client.ending(), client::Ending::room_closed);
  EXPECT_EQ(stored_result(), "closed Ada Grace");
}

TEST_F(Closing, ServerStops) {
  match.worker.shut_down();
  match.run(10);
  EXPECT_EQ(grace.session_client.session.result(), R"("shutdown Ada Grace")");
  EXPECT_EQ(stored_result(), "shutdown Ada Grace");
}

TEST_F(Closing, LastPlayerLeaves) {
  for (const Listener* player : {&ada, &grace}) {
    player->session_client.session.leave(match.network.now().steady);
    match.run(10);
  }
  EXPECT_EQ(stored_result(), "Ada Grace empty");
}

TEST_F(Closing, RulesFinishAndOnlyTheFirstResultCounts) {
  ada.say("finish");
  EXPECT_THAT(ada.listen(60), ElementsAre(Said{Said::Kind::game, "closing", R"("finished")"},
                                          Said{Said::Kind::result, "", R"("won")"}));
  EXPECT_EQ(stored_result(), "won");
}

TEST_F(Closing, ErrorAfterTheFinishLeavesTheResultStanding) {
  ada.say("oops");
  EXPECT_EQ(stored_result(), "won");
  match.run(10);
  EXPECT_EQ(ada.session_client.session.result(), R"("won")");
  EXPECT_EQ(ada.session_client.ending(), client::Ending::match_over);
  EXPECT_EQ(match.report().script_failures, 1U);
}

TEST_F(Closing, EndlessLoopAfterTheFinishLeavesTheResultStanding) {
  ada.say("spin");
  EXPECT_EQ(stored_result(), "won");
}

TEST_F(Closing, ErrorOnClosingIsCountedAndTheRoomStillCloses) {
  ada.say("sulk");
  match.run(10);
  room().close(fb::Farewell::RoomClosed);
  EXPECT_EQ(stored_result(), "");
  EXPECT_EQ(match.report().script_failures, 1U);
}

TEST_F(Closing, PlayerWhoComesBackAfterTheEndIsToldTheResultAndStartsNoNewMatch) {
  grace.session_client.is_cut_off = true;
  match.run(60);
  ada.say("finish");
  ASSERT_TRUE(match.run_until([&] { return match.report().rooms.empty(); }));
  match.run(600);
  grace.session_client.is_cut_off = false;
  EXPECT_THAT(grace.listen(600), ElementsAre(Said{Said::Kind::result, "", R"("won")"}));
  EXPECT_EQ(grace.session_client.ending(), client::Ending::match_over);
  EXPECT_THAT(match.report().rooms, IsEmpty());
}

TEST(LongResult, ReachesAPlayerWhoseProgramWasSuspendedOverTheEnd) {
  Match match(scripted_game(
      {{"rules.lua", "events.on('message', function() game.finish(('x'):rep(60000)) end)"}}));
  const Listener ada(match, "Ada");
  const Listener grace(match, "Grace");
  grace.session_client.is_suspended = true;
  ada.say("finish");
  match.run(4 * 60);
  grace.session_client.is_suspended = false;
  match.run(10 * 60);
  EXPECT_EQ(grace.session_client.session.result().value_or("").size(), 60'002U);
  EXPECT_EQ(grace.session_client.ending(), client::Ending::match_over);
}

TEST(FullRoom, DismissesAllItsPlayersWithinAFewRoundTripsOfTheEnd) {
  Match match(
      scripted_game({{"more.toml", "room.max_players = 64"},
                     {"rules.lua", "events.on('message', function() game.finish(1) end)"}}));
  match.network.conditions = poor_link;
  for (int bot = 0; bot < 63; ++bot) match.add_bot();
  const Listener ada(match, "Ada");
  match.run(120);
  ada.say("finish");
  EXPECT_TRUE(match.run_until([&] { return match.report().rooms.empty(); }, 1500ms));
}

TEST_F(Closing, PlayerWhoSawTheEndCanPlayAgainInARoomOfThatName) {
  ada.say("finish");
  match.run(120);
  ASSERT_EQ(ada.session_client.ending(), client::Ending::match_over);
  Listener again(match, "Ada");
  EXPECT_THAT(again.listen(60), IsEmpty());
  match.worker.shut_down();
  match.run();
}

TEST(TentativeRoom, ThatNobodyEntersEndsWithNoResult) {
  const TemporaryFolder results;
  results::Writer writer(results.path());
  Match match(scripted_game({{"rules.lua", "events.on('closing', game.finish)"}}), 1,
              {.storage = {.results = &writer}});
  std::ignore = match.token_for({.room = "room"});
  ASSERT_TRUE(match.run_until([&] { return match.report().rooms.empty(); }, 60s));
  ASSERT_TRUE(writer.close());
  EXPECT_TRUE(std::filesystem::is_empty(results.path()));
}

}  // namespace
}  // namespace volley::test

// A script's failure under --watch, which pauses its match until the game is saved again.

#include "tests/unit/scripts/listener.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

TEST(Watch, FailurePausesTheMatchForAllWhoComeAndAMendStartsItAgain) {
  Match match(scripted_game({{"rules.lua", R"(events.on("start", function() game.add_bot("Eve") end)
    events.on("message", function() error("on purpose") end))"}}),
              1, {.pauses_on_failure = true});
  match.network.conditions = poor_link;
  Listener ada(match, "Ada");
  ada.say("fail");
  ada.listen(60);
  const Tick failed_at = match.world().tick;
  const Listener leaver(match, "Hedy");
  Listener grace(match, "Grace");
  leaver.session_client.session.leave(match.network.now().steady);
  grace.listen(600);
  for (const Listener* listener : {&ada, &grace}) {
    EXPECT_TRUE(listener->client().is_paused());
    EXPECT_EQ(listener->client().values().at("volley:error"), R"("rules.lua:2: on purpose")");
  }
  EXPECT_EQ(match.world().tick, failed_at);
  EXPECT_EQ(match.report().script_failures, 1U);
  EXPECT_TRUE(match.report().rooms.at(0).is_paused_by_failure);

  content::Game mended = scripted_game(
      {{"rules.lua", "events.on('join', function(player) game.publish(player.name, true) end)"}});
  mended.files = match.game.files;
  match.worker.lobby().reload(std::make_shared<content::Game>(mended), true);
  ada.listen(120);
  EXPECT_FALSE(ada.client().is_paused());
  EXPECT_THAT(ada.client().values(), ElementsAre(testing::Key("Ada"), testing::Key("Grace")));
  EXPECT_EQ(ada.session_client.session.reconnections(), 0U);
  EXPECT_THAT(match.report().recent_failures, IsEmpty());
}

}  // namespace
}  // namespace volley::test

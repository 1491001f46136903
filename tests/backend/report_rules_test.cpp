// `game.report`: when the rules may call it, how often, and who gets it.
#include <boost/json/parse.hpp>

#include "tests/backend/rig.hpp"

namespace volley::test {
namespace {

class Reporting : public Scripted {};

TEST_F(Reporting, BurstIsLimitedAndTheAllowanceComesBack) {
  load_rules(R"(
    local function count()
      local made = 0
      while pcall(game.report, made) do made = made + 1 end
      print(made)
    end
    events.on("start", function() count() timers.after(10, count) end))");
  run(601);
  EXPECT_THAT(printed(), ElementsAre("4096", "638"));
}

TEST_F(Reporting, OneThatIsTooLargeNamesItsSize) {
  start_with(R"(game.report(("x"):rep(1 << 20)))");
  EXPECT_THAT(failure(),
              HasSubstr("the report takes 1048578 bytes as JSON, and 1048576 is the most"));
}

class StoredReports : public testing::Test {
 protected:
  /// Waits for the room to end. Each is a file's report or result, in the order of their ids.
  Lines stored() {
    EXPECT_TRUE(match.run_until([&] { return match.report().rooms.empty(); }));
    EXPECT_TRUE(writer.close());
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
      const boost::json::value post = boost::json::parse(read_file(entry.path()));
      EXPECT_EQ(post.at("id").as_string(), entry.path().stem().string());
      files[entry.path().filename()] = post.at(post.at("type").as_string()).as_string();
    }
    Lines texts;
    for (const auto& [name, text] : files) texts.push_back(text);
    return texts;
  }

  TemporaryFolder folder;
  results::Writer writer{folder.path()};
  Match match{scripted_game({{"rules.lua", R"(
    events.on("message", function(_, name)
      game.report(name)
      if name == "fail" then error("after the report") end
      if name == "finish" then game.finish("won") end
    end)
    events.on("closing", function(reason) game.report("closing: " .. reason) end)
    events.on("leave", function(player) game.report(player.name) end))"}}),
              1,
              {.storage = {.results = &writer}}};
  Listener ada{match, "Ada"};
};

TEST_F(StoredReports, ComeInOrderAlsoWhileTheRoomClosesAndReachNoClient) {
  ada.say("loot");
  ada.say("finish");
  EXPECT_THAT(ada.listen(60), ElementsAre(testing::Field(&Said::value, R"("won")")));
  EXPECT_THAT(stored(), ElementsAre("loot", "finish", "closing: finished", "Ada", "won"));
}

TEST_F(StoredReports, OneFromTheTickInWhichTheScriptFailsStands) {
  ada.say("fail");
  EXPECT_THAT(stored(), ElementsAre("fail"));
}

TEST(ReportAtTheStart, IsStoredOnlyIfSomebodyEntersTheRoom) {
  const TemporaryFolder folder;
  results::Writer writer(folder.path());
  Match match(scripted_game({{"rules.lua", "events.on('start', function() game.report(1) end)"}}),
              1, {.storage = {.results = &writer}});
  std::ignore = match.token_for({.room = "unused"});
  const link::ConnectToken token = match.token_for({.room = "used"});
  match.run(60);
  ASSERT_EQ(outcome_of(match, token), std::nullopt);
  match.worker.shut_down();
  ASSERT_TRUE(writer.close());
  Lines files;
  for (const auto& entry : std::filesystem::directory_iterator(folder.path()))
    files.push_back(entry.path());
  EXPECT_THAT(files, ElementsAre(HasSubstr("-used-")));
}

TEST_F(StoredReports, AreMadeAsTheServerStops) {
  match.worker.shut_down();
  EXPECT_THAT(stored(), ElementsAre("closing: shutdown", "Ada"));
}

}  // namespace
}  // namespace volley::test

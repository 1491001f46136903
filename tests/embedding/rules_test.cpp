// What passes between a game's rules and its clients: the C API, and the bots.
#include <csignal>

#include <boost/json/parse.hpp>
#include <gmock/gmock.h>

#include "server/content/game_folder.hpp"
#include "tests/embedding/rig.hpp"
#include "tests/integration/running_server.hpp"

namespace volley::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::StrEq;

constexpr const char* parlour = VOLLEY_SOURCE_DIR "/tests/embedding/parlour";

class CRules : public testing::Test {
 protected:
  CRules() {
    rig.connect();
    rig.run(30);
  }

  void ask(const char* name, const char* json) {
    ASSERT_EQ(volley_send(rig.client.get(), name, json), VOLLEY_OK);
    rig.run(30);
  }
  [[nodiscard]] static auto says(const std::string& name, const std::string& json) {
    return AllOf(Field(&Rig::Event::name_text, name), Field(&Rig::Event::json_text, json));
  }
  [[nodiscard]] std::vector<volley_value> values() const {
    return list_of<volley_value>(rig.client, volley_get_values);
  }

  Rig rig{content::load_game(parlour, {})};
};

TEST_F(CRules, MessagesGoBothWaysInOrder) {
  ask("echo", R"({"word":"ü"})");
  EXPECT_THAT(rig.events_of(VOLLEY_EVENT_MESSAGE),
              ElementsAre(says("choose", R"(["Left","Right"])"), says("echo", R"({"word":"ü"})")));
}

TEST_F(CRules, ValuesAreKeptAndTheirChangesTold) {
  ask("publish", "7");
  EXPECT_THAT(values(), ElementsAre(Field(&volley_value::json, StrEq("7")),
                                    Field(&volley_value::name, StrEq("wave"))));
  ask("publish", "null");
  EXPECT_EQ(values().size(), 1U);
  EXPECT_THAT(rig.events_of(VOLLEY_EVENT_VALUE),
              ElementsAre(says("wave", "1"), says("score", "7"), says("score", "null")));
}

TEST_F(CRules, ValuesLastThroughALevelChange) {
  rig.match.network.conditions = far_away;
  ASSERT_EQ(volley_send(rig.client.get(), "descend", "null"), VOLLEY_OK);
  for (int tick = 0; tick < 60; ++tick) {
    rig.run();
    ASSERT_EQ(values().size(), 1U);
  }
  EXPECT_EQ(rig.events_of(VOLLEY_EVENT_LEVEL).size(), 2U);
}

TEST_F(CRules, ATapInAPauseDoesNothingAfterIt) {
  ask("pause", "null");
  rig.set_input({.buttons = VOLLEY_FIRE});
  rig.run(2);
  rig.set_input({});
  rig.run(120);
  ASSERT_FALSE(rig.match.world().is_paused);
  EXPECT_TRUE(rig.events_of(VOLLEY_EVENT_SHOT).empty());
}

TEST_F(CRules, APlayerWhoIsMovedInAPauseIsShownThere) {
  ask("pause", "null");
  const Vec spot =
      rig.match.world().game.arena.snap(avatar(rig.match.world(), 0).position() + Vec::units(8, 0));
  place(rig.match.world(), 0, spot);
  rig.run(10);
  ASSERT_TRUE(rig.match.world().is_paused);
  EXPECT_NEAR(rig.players().at(0).x, spot.x.to_double(), 0.01);
}

TEST(CBullets, OfOneWhoLeftAreNotTheNextOccupants) {
  Rig rig(content::load_game(parlour, {}));
  Match::Member& first = rig.match.join();
  first.client.set_intent({.buttons = fire_button});
  rig.match.join();  // Keeps the room open.
  rig.match.run(30);
  first.client.leave(rig.match.network.now().steady);
  rig.match.run(10);
  rig.connect();
  rig.run(10);
  ASSERT_EQ(rig.players().at(0).flags & VOLLEY_OWN, VOLLEY_OWN);
  ASSERT_FALSE(rig.bullets().empty());
  for (const volley_bullet& bullet : rig.bullets()) EXPECT_EQ(bullet.flags, VOLLEY_HOSTILE);
}

TEST(CBullets, OfOneWhoLeftAreNotTheNextOccupantsAfterAPhaseChangeOrANewCourse) {
  for (const std::string later : {"speed = 90", "homing = {}"}) {
    Rig rig(
        range_game("[bullets.shot]\nspeed = 60\nlifetime = 3\nradius = 1\ndamage = 0\n"
                   "phases = [{ at = 1, " +
                       later + " }]",
                   "10"));
    Match::Member& first = rig.match.join();
    rig.match.join();  // Keeps the room open.
    rig.match.place(0, Vec::units(1000, 1000));
    first.client.set_intent({.buttons = fire_button});
    rig.match.run(30);
    first.client.leave(rig.match.network.now().steady);
    rig.match.run(10);
    rig.connect();
    ASSERT_EQ(rig.players().at(0).flags & VOLLEY_OWN, VOLLEY_OWN);
    for (int tick = 0; tick < 90; ++tick) {
      rig.run();
      ASSERT_THAT(rig.bullets(), testing::Each(Field(&volley_bullet::flags, VOLLEY_HOSTILE)));
    }
    EXPECT_FALSE(rig.bullets().empty());
  }
}

TEST(CBullets, ThatTheRulesFireAsAPlayerJoinsAreThatPlayers) {
  const TemporaryFolder folder;
  folder.put("game.toml", read_file(std::string(parlour) + "/game.toml"));
  folder.put("rules.lua",
             "events.on('join', function(player) player:fire({ bullet = 'pea' }) end)");
  Rig rig(content::load_game(folder.path(), {}));
  rig.connect();
  rig.run(30);
  EXPECT_THAT(rig.bullets(), ElementsAre(Field(&volley_bullet::flags, VOLLEY_OWN)));
}

TEST_F(CRules, NothingIsToldBeforeTheFirstLevel) {
  EXPECT_EQ(rig.events.at(0).type, VOLLEY_EVENT_LEVEL);
}

TEST_F(CRules, ANewLevelBringsItsMapAndNoDeaths) {
  ASSERT_TRUE(rig.run_until(
      [&] { return !list_of<volley_entity>(rig.client, volley_get_enemies).empty(); }));
  ask("descend", "null");
  volley_game game{};
  ASSERT_EQ(volley_get_game(rig.client.get(), &game, sizeof game), VOLLEY_OK);
  EXPECT_EQ(game.width, 512);
  EXPECT_THAT(rig.events_of(VOLLEY_EVENT_LEVEL),
              ElementsAre(says("start", ""), says("cellar", "")));
  EXPECT_THAT(rig.events_of(VOLLEY_EVENT_JOINED), ElementsAre(says("Ada", ""), says("Ada", "")));
  EXPECT_TRUE(rig.events_of(VOLLEY_EVENT_DEATH).empty());
}

TEST_F(CRules, APauseShowsInTheStatus) {
  ask("pause", "null");
  EXPECT_EQ(rig.status().is_paused, 1);
  EXPECT_TRUE(rig.run_until([&] { return rig.status().is_paused == 0; }));
}

TEST_F(CRules, TheResultOutlastsTheConnection) {
  ask("finish", R"({"won":true})");
  ASSERT_TRUE(rig.run_until([&] { return rig.status().state == VOLLEY_ENDED; }));
  EXPECT_EQ(rig.status().ending, VOLLEY_ENDING_MATCH_OVER);
  EXPECT_STREQ(rig.status().result, R"({"won":true})");
  EXPECT_THAT(rig.events_of(VOLLEY_EVENT_RESULT), ElementsAre(says("", R"({"won":true})")));
}

// In the parlour, a hunter's first choice ends the match.
TEST(Bots, AMatchPlayedOutIsASuccessWithItsResult) {
  const RunningServer server({"--game", parlour});
  Process bots = server.client({"--style", "hunt", "--bots", "2", "--rooms", "2", "--json"});
  ASSERT_EQ(bots.exit_code(), 0) << bots.err();
  const boost::json::value summary = boost::json::parse(bots.out());
  EXPECT_EQ(summary.at("finished"), 2);
  EXPECT_EQ(summary.at("connected"), 0);
  EXPECT_THAT(summary.at_pointer("/result/name").as_string().c_str(), HasSubstr("bot-"));
}

TEST(Bots, WithAgainTheyPlayMatchAfterMatch) {
  const RunningServer server({"--game", parlour});
  Process bots = server.client({"--style", "hunt", "--room", "one", "--again"});
  // Each session makes its pool's 50 bullets.
  EXPECT_TRUE(eventually([&] {
    return server.metric(R"(volley_pool_created_total{pool="player_bullets"})") >= 150;
  })) << bots.err();
  bots.signal(SIGINT);
  EXPECT_EQ(bots.exit_code(), 0) << bots.out();
  EXPECT_THAT(bots.out(), HasSubstr("1 played a match to its end: {"));
}

TEST(Bots, WithAgainTheyWaitForTheLastMatchToGiveUpItsRoom) {
  const RunningServer server({"--game", parlour});
  const Process slow_to_leave = server.client({"--room", "one", "--latency", "1000"});
  ASSERT_TRUE(server.reaches("volley_sessions", 1));
  const Process bots = server.client({"--style", "hunt", "--room", "one", "--again"});
  EXPECT_TRUE(eventually([&] {
    return server.metric(R"(volley_pool_created_total{pool="player_bullets"})") >= 200;
  })) << bots.err();
  EXPECT_GT(server.metric(R"(volley_joins_refused_total{reason="room_closed"})"), 0);
}

TEST(Bots, AnUnknownStyleIsBadUsage) {
  Process bots(VOLLEY_CLIENT, {"--style", "camp"});
  EXPECT_EQ(bots.exit_code(), 2);
  EXPECT_THAT(bots.err(), HasSubstr("use wander or hunt"));
}

}  // namespace
}  // namespace volley::test

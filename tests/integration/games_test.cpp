// The bundled games and the tutorial's, played to the end by bots and replayed in another process.

#include <fstream>
#include <list>
#include <set>

#include <gmock/gmock.h>

#include "client_stub/library/hunter.hpp"
#include "server/content/game_folder.hpp"
#include "server/sim/behaviours/table.hpp"
#include "tests/integration/process.hpp"
#include "tests/support/match.hpp"

namespace volley::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

struct Outcome {
  std::string result;
  std::set<std::string> heard;  // Each message and value, as its name and its JSON.
  std::string listing;
};

Outcome play_to_the_end(const std::string& game, int bots, std::uint64_t seed = 1) {
  const TemporaryFolder kept;
  Outcome outcome;
  {
    replay::DiskWriter disk_writer;
    Match match(content::load_game(game, VOLLEY_SOURCE_DIR "/server/games"), seed,
                {.storage = {&disk_writer, kept.path(), {}}});
    match.network.conditions = {.loss_percent = 2, .delay = 20ms, .jitter = 10ms};
    std::list<client::Hunter> hunters;
    for (int bot = 0; bot < bots; ++bot) {
      match.add_session_client({.room = "room", .name = "bot", .player = std::to_string(bot)});
      hunters.emplace_back(bot);
    }
    const auto have_ended = [&] {
      auto hunter = hunters.begin();
      for (SessionClient& session_client : match.session_clients) {
        hunter++->play(session_client.session);
        for (const client::Message& message : session_client.session.messages())
          outcome.heard.insert(message.name + " " + message.value);
      }
      return std::ranges::all_of(match.session_clients, [](const SessionClient& session_client) {
        return session_client.ending().has_value();
      });
    };
    EXPECT_TRUE(match.run_until(have_ended, 600s));
    for (const SessionClient& session_client : match.session_clients)
      EXPECT_EQ(session_client.ending(), client::Ending::match_over);
    outcome.result = match.session_clients[0].session.client()->result().value_or("");
  }
  Process replay(VOLLEY_SERVER,
                 {"replay", "--list", std::filesystem::directory_iterator(kept.path())->path()});
  EXPECT_EQ(replay.exit_code(), 0) << replay.err();
  outcome.listing = replay.out();
  EXPECT_TRUE(outcome.listing.ends_with("confirmed: every tick is the same\n"));
  return outcome;
}

// Three bots win about one match in three, and revive each other less often. Any change to the
// timing of a match plays it differently, and these two tests may then need other seeds.
TEST(Games, BotsWinHordeWithUpgradesThroughEveryPhaseOfItsBoss) {
  const Outcome outcome = play_to_the_end("horde", 3, 3);
  EXPECT_THAT(outcome.result, HasSubstr(R"("won":true)"));
  EXPECT_THAT(outcome.heard, Contains(testing::StartsWith(R"(choose [")")));
  EXPECT_THAT(outcome.heard, Contains(R"(say "The overmind grows angry")"));
}

TEST(Games, BotsReviveEachOtherInHorde) {
  EXPECT_THAT(play_to_the_end("horde", 3, 2).heard, Contains(HasSubstr("revived")));
}

TEST(Games, BotsPlayArenaToItsScoreLimitWithWeaponsFromTheMap) {
  const Outcome outcome = play_to_the_end("arena", 6);
  EXPECT_THAT(outcome.result,
              testing::ContainsRegex(R"re("(red|blue)":25.*"winner":"(red|blue)")re"));
  EXPECT_TRUE(outcome.listing.find(R"(by "pellet")") != std::string::npos);
}

TEST(Games, ArenaAndHordeBetweenThemUseEveryBehaviour) {
  std::string text;
  for (const char* name : {"arena", "horde"}) {
    const content::Game game = content::load_game(name, VOLLEY_SOURCE_DIR "/server/games");
    for (const auto& file : game.files->texts) text += file.second;
  }
  for (const sim::BehaviourType& type : sim::behaviour_types())
    EXPECT_NE(text.find(std::string(type.name) + " = {"), std::string::npos) << type.name;
}

TEST(Games, TutorialsCodeMakesItsWeaponEnemyAndRule) {
  const TemporaryFolder folder;
  const std::string game = folder.path("my game");
  ASSERT_EQ(Process(VOLLEY_SERVER, {"new", game}).exit_code(), 0);
  EXPECT_THAT(read_file(game + "/.luals/volley.lua"), HasSubstr("function pool.take"));
  EXPECT_EQ(Process(VOLLEY_SERVER, {"new", game}).exit_code(), 2);

  // Each block of code goes at the end of the file that the text has just named.
  const std::string page = read_file(VOLLEY_SOURCE_DIR "/docs/tutorial.md");
  constexpr std::string_view lead_in = "`:\n\n```";
  int blocks = 0;
  for (std::size_t at = 0; (at = page.find(lead_in, at + 1)) != std::string::npos;) {
    const std::size_t name = page.rfind('`', at - 1) + 1;
    const std::size_t code = page.find('\n', at + lead_in.size());
    if (page.substr(at + lead_in.size(), 2) == "sh") continue;
    std::ofstream(game + "/" + page.substr(name, at - name), std::ios::app)
        << page.substr(code, page.find("```", code) - code);
    ++blocks;
  }
  ASSERT_EQ(blocks, 4);

  const Outcome outcome = play_to_the_end(game, 2);
  EXPECT_THAT(outcome.result, HasSubstr(R"("score":30)"));
  EXPECT_THAT(outcome.heard, Contains(R"(say "bot is furious")"));
  for (const char* words : {R"(by "spark")", R"(enemy "mother")", R"(dies of 20 by)"})
    EXPECT_NE(outcome.listing.find(words), std::string::npos) << words;
}

}  // namespace
}  // namespace volley::test

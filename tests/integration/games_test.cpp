// The bundled games and the tutorial's, played to the end by bots and replayed in another process.
// A Lua file from stagings/ runs each game's own rules, and brings about what the test looks for,
// so that no test needs a lucky seed. VOLLEY_GAME_SEEDS=100 plays more seeds than the usual three.

#include <fstream>
#include <list>

#include <gmock/gmock.h>

#include "client_stub/library/hunter.hpp"
#include "server/content/game_folder.hpp"
#include "server/sim/behaviours/table.hpp"
#include "tests/integration/process.hpp"
#include "tests/support/auditor.hpp"
#include "tests/support/setting.hpp"

namespace volley::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

constexpr const char* bundled_games = VOLLEY_SOURCE_DIR "/server/games";

struct Outcome {
  std::string result;
  Words received;  // Each message and value that the first bot got, as its name and its JSON.
  std::string listing;
};

/// Loads a copy of the game in that folder, whose rules are the staging, which requires the game's.
content::Game staged(const std::string& folder, const std::string& staging) {
  const TemporaryFolder copy;
  std::filesystem::copy(folder, copy.path());
  copy.put("staging.lua", read_file(VOLLEY_SOURCE_DIR "/tests/integration/stagings/" + staging));
  copy.put("game.toml", replaced(read_file(copy.path("game.toml")), R"(rules = "rules.lua")",
                                 R"(rules = "staging.lua")"));
  return content::load_game(copy.path(), bundled_games);
}

content::Game staged_bundled(const std::string& name, const std::string& staging) {
  return staged(bundled_games + ("/" + name), staging);
}

/// The seed decides the room's, the bots' and the network's choices, and the network's delay.
Outcome play_to_the_end(const content::Game& game, int bots, int seed,
                        const std::string& settings = {}) {
  const TemporaryFolder kept;
  Outcome outcome;
  {
    replay::DiskWriter disk_writer;
    Match match(game, seed, {.storage = {&disk_writer, kept.path(), {}}});
    match.network.conditions = {.loss_percent = 2, .delay = 20ms * (seed % 4), .jitter = 10ms};
    EXPECT_FALSE(match.worker.open_room({.name = "room",
                                         .game = std::make_shared<content::Game>(game),
                                         .settings = settings,
                                         .join_timeout = 60s}));
    std::list<client::Hunter> hunters;
    for (int bot = 0; bot < bots; ++bot) {
      match.add_session_client({.room = "room", .name = "bot", .player = std::to_string(bot)});
      hunters.emplace_back(seed * bots + bot);
    }
    const client::Session& first = match.session_clients[0].session;
    const auto have_ended = [&] {
      auto hunter = hunters.begin();
      for (SessionClient& bot : match.session_clients) hunter++->play(bot.session);
      for (const client::Message& message : first.messages())
        outcome.received.push_back(message.name + " " + message.value);
      return std::ranges::all_of(match.session_clients,
                                 [](const SessionClient& bot) { return bot.ending().has_value(); });
    };
    EXPECT_TRUE(match.run_until(have_ended, 600s));
    for (const SessionClient& bot : match.session_clients)
      EXPECT_EQ(bot.ending(), client::Ending::match_over);
    outcome.result = first.client()->result().value_or("");
  }
  Process replay(VOLLEY_SERVER,
                 {"replay", "--list", std::filesystem::directory_iterator(kept.path())->path()});
  EXPECT_EQ(replay.exit_code(), 0) << replay.err();
  outcome.listing = replay.out();
  EXPECT_TRUE(outcome.listing.ends_with("confirmed: every tick is the same\n"));
  return outcome;
}

void for_each_seed(const std::function<void(int)>& check) {
  for (int seed = 1; std::cmp_less_equal(seed, setting("VOLLEY_GAME_SEEDS", 3)); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    check(seed);
  }
}

TEST(Games, BotsWinHordeWithUpgradesThroughEveryPhaseOfItsBoss) {
  const content::Game game = staged_bundled("horde", "horde_win.lua");
  for_each_seed([&](int seed) {
    const Outcome outcome = play_to_the_end(game, 3, seed, R"({"bots": 3})");
    EXPECT_THAT(outcome.result,
                testing::AllOf(HasSubstr(R"("won":true)"), HasSubstr(R"("wave":5)")));
    EXPECT_THAT(outcome.received, Contains(testing::StartsWith(R"(choose [")")));
    EXPECT_THAT(outcome.received, Contains(R"(say "The overmind grows angry")").Times(2));
    for (const std::string seen :
         {"a client's choice is taken", "a new weapon fires", "damage is modified",
          "phase 1 fires orb", "phase 2 fires snake", "phase 2 fires thorn", "phase 3 fires orb",
          "phase 3 fires snake", "phase 3 fires thorn"}) {
      EXPECT_THAT(outcome.received, Contains("seen \"" + seen + "\""));
    }
  });
}

TEST(Games, ThoseOfTheFirstReleaseAreStillForItsClientsHordesBossToo) {
  for (const std::string name : {"arena", "arsenal", "horde", "skirmish", "starter"})
    EXPECT_EQ(content::load_game(bundled_games + ("/" + name), {}).network.least_version, 1);

  Match match(staged_bundled("horde", "horde_boss.lua"));
  match.members_version = 1;
  const Match::Member& old = match.join();
  const Auditor auditor(match);
  match.run(720);
  EXPECT_GT(match.world().plans.peak(), 12U);
  EXPECT_GT(auditor.findings().audits.at(&old), 300);
  EXPECT_THAT(auditor.findings().mismatches, testing::IsEmpty());
}

TEST(Games, HordeRevivesAPlayerOnlyBesideAHelperAndIsLostWhenAllHaveFallen) {
  const content::Game game = staged_bundled("horde", "horde_revive.lua");
  for_each_seed([&](int seed) {
    const Outcome outcome = play_to_the_end(game, 3, seed, R"({"bots": 3})");
    EXPECT_THAT(outcome.received, Contains(R"(say "bot revived bot")"));
    EXPECT_THAT(outcome.received, Contains(R"(seen "up beside a helper with 50 of 100 health")"));
    EXPECT_THAT(outcome.result, HasSubstr(R"("won":false)"));
  });
}

TEST(Games, BotsPlayArenaToItsScoreLimitWithWeaponsFromTheMap) {
  const content::Game game = staged_bundled("arena", "arena.lua");
  for_each_seed([&](int seed) {
    const Outcome outcome = play_to_the_end(game, 6, seed, R"({"seconds": 3600})");
    EXPECT_THAT(outcome.result,
                testing::ContainsRegex(R"re("(red|blue)":25.*"winner":"(red|blue)")re"));
    EXPECT_TRUE(outcome.listing.find(R"(by "pellet")") != std::string::npos);
  });
}

TEST(Games, BotsFinishDungeon) {
  const content::Game game = content::load_game("dungeon", bundled_games);
  for_each_seed([&](int seed) {
    const Outcome outcome = play_to_the_end(game, 4, seed);
    EXPECT_THAT(outcome.result, HasSubstr(R"("won":true)"));
    for (const char* said : {"The guardroom", "The crypt", "The throne", "The lich is furious"})
      EXPECT_THAT(outcome.received, Contains("say \"" + std::string(said) + '"'));
    for (const char* bullet : {R"(by "slug")", R"(by "ray")", R"(by "comet")"})
      EXPECT_NE(outcome.listing.find(bullet), std::string::npos) << bullet;
  });
}

TEST(Games, BotsClearDriftOfItsRocks) {
  const content::Game game = content::load_game("drift", bundled_games);
  for_each_seed([&](int seed) {
    const Outcome outcome = play_to_the_end(game, 2, seed);
    EXPECT_THAT(outcome.received, Contains("field 3"));
    EXPECT_NE(outcome.listing.find(R"("pebble")"), std::string::npos);
  });
}

TEST(Games, ArenaEndsAfterTheSecondsOfItsSettings) {
  const Outcome outcome =
      play_to_the_end(content::load_game("arena", bundled_games), 1, 1, R"({"seconds": 5})");
  EXPECT_THAT(outcome.result, HasSubstr(R"("winner":"nobody")"));
  EXPECT_THAT(outcome.received, Contains("time 0"));
  EXPECT_THAT(outcome.received, testing::Not(Contains("time 5")));
}

TEST(Games, ArenaHordeAndDungeonBetweenThemUseEveryBehaviour) {
  std::string text;
  for (const char* name : {"arena", "horde", "dungeon"}) {
    const content::Game game = content::load_game(name, bundled_games);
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
  ASSERT_EQ(blocks, 5);
  Process tests(VOLLEY_SERVER, {"test", game});
  EXPECT_EQ(tests.exit_code(), 0) << tests.out();
  EXPECT_THAT(tests.out(), HasSubstr("2 passed"));

  const content::Game tutorial = staged(game, "tutorial.lua");
  for_each_seed([&](int seed) {
    const Outcome outcome = play_to_the_end(tutorial, 2, seed);
    EXPECT_THAT(outcome.result, HasSubstr(R"("score":30)"));
    EXPECT_THAT(outcome.received, Contains(R"(say "bot is furious")"));
    for (const char* words : {R"(by "spark")", R"(enemy "mother")", R"(dies of 20 by)"})
      EXPECT_NE(outcome.listing.find(words), std::string::npos) << words;
  });
}

}  // namespace
}  // namespace volley::test

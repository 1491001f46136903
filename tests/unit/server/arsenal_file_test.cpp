// The designer's mistakes in behaviours, enemies and split games, and what `check` says of weapons.
#include <gmock/gmock.h>

#include "server/cli/check.hpp"
#include "server/content/game_folder.hpp"
#include "tests/support/games.hpp"

namespace volley::test {
namespace {

using testing::HasSubstr;

// Its bullet is the last table, and ends on line 7.
const std::string small_game = R"(arena = { width = 500, height = 500 }
player = { radius = 16, speed = 200, weapon = "gun" }
weapons.gun = { bullet = "shot", shots_per_second = 10 }
[bullets.shot]
lifetime = 2
radius = 4
damage = 1
)";

TEST(ArsenalFile, EachMistakeIsOneLineWithTheNearestName) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"homming = {}", R"(8: bullets.shot.homming: unknown key; did you mean "homing"?)"},
      {"pierce = { target = 2 }",
       R"(8: bullets.shot.pierce.target: unknown key; did you mean "targets"?)"},
      {"pierce = 2",
       "8: bullets.shot.pierce: cannot be 2; write it as a table with targets, under "
       "[bullets.shot.pierce] or in { }"},
      {"bounce = {}",
       "8: bullets.shot.bounce.times: missing; set it to a whole number from 1 to 63"},
      {"lob = {}\nhoming = {}",
       "9: bullets.shot.homing: a bullet has one movement at a time, and this one has lob; put one "
       "of the two in a later phase"},
      {"split = { bullet = 'shott' }",
       R"(8: bullets.shot.split.bullet: cannot be "shott"; it is not in [bullets]; did you mean "shot"?)"},
      {"blast = { radius = 9, on = ['expire'] }",
       R"(8: bullets.shot.blast.on: cannot be "expire"; did you mean "expiry"?)"},
      {"effect = { name = 'slow' }",
       R"(8: bullets.shot.effect.name: cannot be "slow"; there is nothing in [effects]; define it there)"},
      {"blast = { radius = 9, on = [] }",
       "8: bullets.shot.blast.on: cannot be empty; list some of: hit, wall, expiry, trigger"},
      {"[enemies]\nimp = 3",
       "9: enemies.imp: cannot be 3; write it as a table with health, speed, radius, under "
       "[enemies.imp] or in { }"},
      {"solid = 'no'",
       R"(8: bullets.shot.solid: cannot be "no"; use true or false, without quotes)"},
      {"phases = [{ at = 1 },\n{ at = 2 }]",
       "9: bullets.shot.phases[2].at: must be at least a tick after the phase before, at 1, and "
       "before the lifetime ends, at 2"},
      {"[enemies.imp]\nradius = 9\nhealth = 1\nspeed = 9\nmove = 'keep_distance'",
       "8: enemies.imp.distance: missing; set it to a number from 0 to 65536"},
      {"[enemies.imp]\nradius = 9\nhealth = 1\nspeed = 9\n[[waves]]\nenemies = { imps = 3 }",
       R"(13: waves[1].enemies.imps: it is not in [enemies]; did you mean "imp"?)"},
      {"[pickups.coin]\nmax = 5\nprewarm = 6",
       "10: pickups.coin.prewarm: cannot be 6; use a whole number from 0 to 5, or raise max"},
      {"[room]\nteams = ['a', 'a']",
       R"(9: room.teams: cannot be "a"; give each its own name, of 1 to 64 bytes of text without control characters)"},
  };
  for (const auto& [added, message] : cases)
    EXPECT_EQ(mistakes_in(small_game + added), "game.toml:" + message);
}

TEST(ArsenalFile, KeyNestedWithoutEndIsRefused) {
  std::string key;
  for (int depth = 0; depth < 400'000; ++depth) key += "a.";
  EXPECT_THAT(mistakes_in(key + "a = 1"), HasSubstr("more than 64 dots"));
}

TEST(SplitGame, FilesAndFoldersAreJoinedHoweverEachWasSaved) {
  const TemporaryFolder folder;
  folder.put("game.toml",
             "include = ['more stuff\\\u00e9.toml', 'foes', 'foes/b.toml', '.']\n" + small_game);
  folder.put("more stuff/\u00e9.toml", "\xef\xbb\xbf[bullets.shot]\r\nspeed = 600\r\n");
  folder.put(
      "foes/a.toml",
      "enemies.imp = { radius = 9, health = 1.0, speed = 9 }\nwaves = [{ enemies.imp = 1 }]");
  folder.put("foes/b.toml", "[[waves]]\nenemies = { imp = 2 }");
  folder.put("foes/notes.txt", "not TOML");
  content::Game game = content::load_game(folder.path(), {});
  EXPECT_EQ(first_motion(game).speed, Fixed::units(10));
  ASSERT_EQ(game.waves.size(), 2U);
  EXPECT_EQ(game.waves[1].groups.at(0).count, 2);
}

TEST(SplitGame, FileThatIsNotIncludedIsNoted) {
  const TemporaryFolder folder;
  folder.put("game.toml", "include = ['a.toml']\n" + small_game);
  for (const char* name : {"a.toml", "foes/b.toml", "notes.txt"}) folder.put(name, "");
  std::vector<std::string> notes;
  std::ignore = content::load_game(folder.path(), {}, &notes);
  EXPECT_THAT(notes, testing::ElementsAre(HasSubstr("foes/b.toml:1: note: this file is not read")));
}

TEST(SplitGame, MistakesInAllItsFilesAreReportedAtOnce) {
  const TemporaryFolder folder;
  folder.put("game.toml", "include = ['a.toml', 'b.toml']\n" + small_game + "sped = 1");
  folder.put("a.toml", "\n[bullets.shot]\nradius = 5");
  folder.put("b.toml", "\n\n[effects.slow]\nspeed = 0.5");
  EXPECT_EQ(mistakes_in(folder),
            "a.toml:3: bullets.shot.radius: set already at game.toml:7; keep one of the "
            "two\nb.toml:3: effects.slow.duration: missing; set it to a number from 0.001 to 3600, "
            "in seconds\ngame.toml:9: bullets.shot.sped: unknown key; did you mean \"speed\"?");

  folder.put("game.toml", "include = ['a.toml', 'lost.toml']\n");
  folder.put("a.toml", "\nbroken");
  EXPECT_THAT(mistakes_in(folder),
              testing::MatchesRegex("a.toml:2: `broken`: not valid TOML[^\n]*\ngame.toml:1: "
                                    "include: lost.toml: cannot be read: No such[^\n]*"));
}

TEST(Check, CountsPelletsAndSubBulletsAndNamesTheCapThatTheyPass) {
  const auto report = [](const std::string& pellets, const std::string& added) {
    return cli::describe(game_from(replaced(small_game, "10 }", "10, pellets = " + pellets + " }") +
                                   added +
                                   "\n[bullets.bit]\nlifetime = 1\nradius = 1\ndamage = 1"));
  };
  EXPECT_THAT(report("4", ""), testing::EndsWith("weapon gun keeps up to 80 bullets alive\n"));
  EXPECT_THAT(report("5", ""),
              HasSubstr("100 bullets alive\n    warning: over pools.session.hard_cap = 80"));
  EXPECT_THAT(report("1", "periodic = { interval = 0.5, bullet = 'bit', pellets = 3 }"),
              HasSubstr("20 bullets alive, or 140 with sub-bullets\n    warning: over "
                        "pools.session.soft_cap = 100"));
  EXPECT_THAT(report("1", "[room]\nmax_bullets = 159"),
              HasSubstr("160 bullets alive\n    warning: over room.max_bullets"));
  EXPECT_THAT(
      report("1", "[enemies.imp]\nradius = 9\nhealth = 1\nspeed = 9\n[[waves]]\nenemies.imp = 251"),
      HasSubstr("wave 1 has 251 of imp\n    warning: over its max = 250"));
  EXPECT_THAT(report("1", "split = { bullet = 'shot' }"),
              HasSubstr("sub-bullets without end\n    warning"));
  EXPECT_THAT(
      report("5", "[enemies.imp]\nradius = 9\nhealth = 1\nspeed = 9\nweapon = 'gun'"),
      HasSubstr("25000 bullets alive\n    warning: over pools.enemy_bullets.hard_cap = 20000"));
}

}  // namespace
}  // namespace volley::test

#include <gmock/gmock.h>

#include "server/content/game_folder.hpp"
#include "server/content/problems.hpp"
#include "tests/support/games.hpp"
#include "tests/support/temporary_folder.hpp"

namespace volley::content {
namespace {

using testing::HasSubstr;

std::string rooms8_text() {
  return test::read_file(test::workload_folder("rooms8") + "/game.toml");
}

std::string rooms8_with(std::string_view from, std::string_view to) {
  return test::replaced(rooms8_text(), from, to);
}

using test::mistakes_in;

void expect_rooms8(const content::Game& game) {
  EXPECT_EQ(game.arena.size(), Vec::units(2048, 2048));
  EXPECT_EQ(game.max_players, 8);
  EXPECT_EQ(game.player_kind().speed.raw, 13653);
  EXPECT_EQ(game.bullets.at(0).ballistics.phases.at(0).speed, Fixed::units(10));
  EXPECT_EQ(game.bullets.at(0).ballistics.lifetime_ticks, 120);
  EXPECT_EQ(game.weapons.at(0).rate.shots * 3, game.weapons.at(0).rate.ticks * 2);
  EXPECT_EQ(game.session_pool.prewarm, 100U);
}

TEST(GameFile, WorkloadsAndBundledGamesLoad) {
  expect_rooms8(test::workload("rooms8"));
  EXPECT_EQ(test::workload("arena64").max_players, 64);
  EXPECT_EQ(test::workload("arena64-view").network.view, Vec::units(1920, 1080));
  EXPECT_EQ(load_game("skirmish", VOLLEY_SOURCE_DIR "/server/games").name, "skirmish");
  EXPECT_EQ(load_game("arsenal", VOLLEY_SOURCE_DIR "/server/games").arena.walls().size(), 6U);
}

TEST(GameFile, LaterLevelMustHaveRoomForAPickupThatAppearsAnywhere) {
  const std::string level = "\n[levels.two.arena]\nwidth = 200\nheight = 200\n";
  const std::string aura = rooms8_text() + level + "[pickups.aura]\nradius = 300\n";
  EXPECT_EQ(mistakes_in(aura), "");
  EXPECT_THAT(mistakes_in(aura + "every = 1"), HasSubstr("is wider than this; make it larger"));
}

TEST(GameFile, LoadsTheSameHoweverItWasSaved) {
  for (const std::string& text :
       {"\xef\xbb\xbf" + rooms8_text(), rooms8_with("\n", "\r\n"), rooms8_with(" = ", "\t=\t"),
        rooms8_with("2.0", "2"), rooms8_with("max_players = 8", "max_players = 8.0")}) {
    expect_rooms8(test::game_from(text));
  }
}

TEST(GameFile, EachMistakeIsOneLineWithFileLineKeyAndRemedy) {
  const std::vector<std::array<std::string_view, 3>> cases{
      {"lifetime", "lifetme",
       R"(game.toml:28: bullets.slug.lifetme: unknown key; did you mean "lifetime"?)"},
      {"[arena]", "[Arena]", R"(game.toml:5: Arena: unknown key; did you mean "arena"?)"},
      {"[bullets.", "[bulets.", R"(game.toml:26: bulets: unknown key; did you mean "bullets"?)"},
      {"max_players = 8", "colour = 1",
       "game.toml:10: room.colour: unknown key; use one of: max_players, max_spectators, "
       "spectators, max_bullets, view, "
       "tolerance, teams, friendly_fire, repeat_waves"},
      {"[room]", "[network]\nbytes_per_second = 100\n[room]",
       "game.toml:10: network.bytes_per_second: cannot be 100; use a whole number from 7680 to "
       "288000, for this snapshot_rate"},
      {"[room]", "[network]\nmax_rewind = 2\n[room]",
       "game.toml:10: network.max_rewind: cannot be 2; use a number from 0 to 1, in seconds"},
      {"max_players = 8", "max_players = 0",
       "game.toml:10: room.max_players: cannot be 0; use a whole number from 1 to 128"},
      {"max_players = 8", "max_players = 2.5",
       "game.toml:10: room.max_players: cannot be 2.5; use a whole number from 1 to 128"},
      {"tick_rate = 60", "tick_rate = nan",
       "game.toml:2: tick_rate: cannot be nan; use a whole number from 10 to 240"},
      {"width = 2048", "width = \"2048\"",
       R"(game.toml:6: arena.width: cannot be "2048"; use a number from 64 to 32768, without quotes)"},
      {"soft_cap = 100", "soft_cap = 79",
       "game.toml:19: pools.session.soft_cap: cannot be 79; use a whole number from 80 to 1000000, "
       "or lower hard_cap"},
      {"recycle_bin = 512", "prewarm = 101",
       "game.toml:20: pools.session.prewarm: cannot be 101; use a whole number from 0 to 100, or "
       "raise soft_cap and recycle_bin"},
      {"weapon = \"blaster\"", "weapon = \"blastr\"",
       R"(game.toml:15: player.weapon: cannot be "blastr"; it is not in [weapons]; did you mean "blaster"?)"},
      {"damage = 0", "",
       "game.toml:26: bullets.slug.damage: missing; set it to a whole number from 0 to 65535"},
      {"[arena]\nwidth = 2048\nheight = 2048", "",
       "game.toml:1: arena: missing; add [arena] with width, height"},
      {"max_players = 8", "view = [1]",
       "game.toml:10: room.view: cannot be a list; use [width, height], each a number from 1 to "
       "65536"},
      {"name =", R"("a\nb" =)",
       R"(game.toml:1: a\x0ab: unknown key; use one of: name, tick_rate, )"
       "snapshot_rate, bullets, weapons, effects, enemies, pickups, entities, buttons, arena, "
       "room, pools, network, "
       "scripts, player, players, waves, level, levels, include"},
  };
  for (const auto& [from, to, message] : cases)
    EXPECT_EQ(mistakes_in(rooms8_with(from, to)), message);
}

TEST(GameFile, SyntaxErrorQuotesItsLine) {
  const std::string mistakes = mistakes_in(rooms8_with("\"slug\"", "slug"));
  EXPECT_THAT(mistakes, testing::StartsWith("game.toml:23: `bullet = slug`: not valid TOML"));
  EXPECT_THAT(mistakes, testing::Not(HasSubstr("\n")));
}

TEST(GameFile, AllMistakesAreReportedAtOnceInTheOrderOfTheFile) {
  EXPECT_THAT(
      mistakes_in(test::replaced(rooms8_with("speed = 200", "speed = -1"), "damage", "dmage")),
      testing::MatchesRegex("game.toml:14: player.speed[^\n]*\ngame.toml:30: [^\n]*"));
}

TEST(GameFile, CapThatIsLeftOutGivesWayToTheOneThatIsSet) {
  const auto limits = [](std::string_view keys) {
    const std::string all = "hard_cap = 80\nsoft_cap = 100\nrecycle_bin = 512";
    const pool::Limits read = test::game_from(rooms8_with(all, keys)).session_pool;
    return std::array{read.hard_cap, read.soft_cap, read.recycle_bin, read.prewarm};
  };
  EXPECT_THAT(limits(""), testing::ElementsAre(80, 100, 512, 100));
  EXPECT_THAT(limits("hard_cap = 600"), testing::ElementsAre(600, 600, 512, 512));
  EXPECT_THAT(limits("soft_cap = 30"), testing::ElementsAre(30, 30, 512, 30));
}

TEST(GameFolder, WhatCannotBeReadIsNamed) {
  const test::TemporaryFolder folder;
  const auto fails_with = [](const std::string& game, const std::string& words) {
    EXPECT_THAT([&] { return load_game(game, VOLLEY_SOURCE_DIR "/server/games"); },
                testing::ThrowsMessage<BadGame>(HasSubstr(words)));
  };
  fails_with("skirmsh", R"(did you mean "skirmish"?)");
  fails_with(folder.path(), "has no readable game.toml");
  fails_with(folder.write("game.toml", "\xff\xfen"), "save it as UTF-8");
  fails_with(folder.write("game.toml", std::string(2 << 20, '#')), "1 MiB");
  fails_with(folder.write("game.toml", ""), "add a table [bullets.NAME]");
}

}  // namespace
}  // namespace volley::content

// Every file of a game, and key files, as editors and shells save them.
#include <gmock/gmock.h>

#include "protocol/platform/process.hpp"
#include "protocol/platform/secret_file.hpp"
#include "server/content/game_folder.hpp"
#include "server/script/match.hpp"
#include "tests/support/games.hpp"

namespace volley::test {
namespace {

using testing::HasSubstr;

std::string as_utf_16(std::string_view ascii, bool is_big_endian) {
  std::string wide;
  for (const char letter : ascii)
    wide += is_big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
  return wide;
}

class SavedGame : public testing::Test {
 protected:
  void save(const std::function<std::string(const std::string&)>& as) const {
    for (const auto& [name, text] : files) folder.put(name, as(text));
  }

  const std::map<std::string, std::string> files{
      {"game.toml", R"(include = ["armes à feu.toml"]
        arena.map = 'mes cartes\forêt.tmx'
        scripts.rules = "règles du jeu.lua"
        room.teams = ["été"]
        player = { radius = 8, speed = 200, weapon = "épée" })"},
      {"armes à feu.toml", R"(# Des armes.
        weapons."épée" = { bullet = "shot", shots_per_second = 10 }
        bullets.shot = { lifetime = 2, radius = 4, damage = 1 })"},
      {"mes cartes/forêt.tmx", R"(<?xml version="1.0" encoding="UTF-8"?>
        <map orientation="orthogonal" width="2" height="2" tilewidth="64" tileheight="64">
          <tileset firstgid="1" source="../tuiles d'été.tsj"/>
          <layer><data encoding="csv">
            1,0,
            0,0
          </data></layer>
          <objectgroup><object class="player" x="99" y="99">
            <properties><property name="team" value="été"/></properties>
          </object></objectgroup>
        </map>)"},
      {"tuiles d'été.tsj", R"({"type": "tileset",
        "tiles": [{"id": 0, "type": "wall"}]})"},
      {"règles du jeu.lua", R"(-- Des règles.
        events.on("start", function() game.finish([[déjà
vu]]) end))"}};
  TemporaryFolder folder;
};

TEST_F(SavedGame, PlaysTheSameWithAMarkWindowsLineEndsTabsAndAccents) {
  using Text = const std::string&;
  for (const auto as : std::initializer_list<std::string (*)(Text)>{
           [](Text text) { return text + "\n"; }, [](Text text) { return "\xef\xbb\xbf" + text; },
           [](Text text) { return replaced(text, "\n", "\r\n") + "\r\n"; },
           [](Text text) { return replaced(text, "  ", "\t") + "\t\n\n"; }}) {
    save(as);
    const auto game = std::make_shared<content::Game>(content::load_game(folder.path(), {}));
    EXPECT_EQ(game->weapons.at(0).name, "épée");
    EXPECT_EQ(game->player_places.at(0).team, 0);
    ASSERT_EQ(game->arena.walls().size(), 1U);
    EXPECT_EQ(game->arena.walls()[0], wall(0, 0, 64, 64));
    script::Match match(game, 1);
    match.step({});
    EXPECT_EQ(match.output().result, R"("déjà\u000avu")");
  }
}

TEST_F(SavedGame, FileInUtf16IsNamedWithOrWithoutItsMark) {
  for (const auto& [name, text] : files) {
    for (const std::string& wide : {"\xff\xfe" + as_utf_16(text, false),
                                    "\xfe\xff" + as_utf_16(text, true), as_utf_16(text, false)}) {
      save(std::identity());
      folder.put(name, wide);
      EXPECT_THAT(mistakes_in(folder),
                  testing::AllOf(HasSubstr(name + ": this file"), HasSubstr("UTF-16"),
                                 HasSubstr("save it as UTF-8")));
    }
  }
}

TEST_F(SavedGame, TomlInLatin1IsToldOfItsEncoding) {
  EXPECT_THAT(mistakes_in("tick_rate = 60\nname = 'caf\xe9 noir'"),
              testing::AllOf(HasSubstr("game.toml:2: "), HasSubstr("invalid utf-8")));
}

TEST(SavedKey, InUtf16IsNamedButARawOneMayStartLikeIt) {
  const TemporaryFolder folder;
  const link::Key key{0xff, 0xfe, 1};
  const std::string file =
      folder.write("key", "\xff\xfe" + as_utf_16(link::to_hex(key) + "\r\n", false));
  const auto names_it =
      testing::ThrowsMessage<platform::UsageError>(HasSubstr("is UTF-16; save it"));
  EXPECT_THAT([&] { return platform::read_token_key(file); }, names_it);
  EXPECT_THAT([&] { return platform::read_api_key(file); }, names_it);
  EXPECT_EQ(platform::read_token_key(folder.write("key", std::string(key.begin(), key.end()))),
            key);
}

}  // namespace
}  // namespace volley::test

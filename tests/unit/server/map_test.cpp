// Tiled maps. The files in maps/ are one small map, saved by Tiled 1.8 in each of its formats.
#include <gmock/gmock.h>

#include "server/content/game_folder.hpp"
#include "server/sim/step.hpp"
#include "tests/support/games.hpp"

namespace volley::test {
namespace {

using testing::HasSubstr;

class TiledMap : public testing::Test {
 protected:
  TiledMap() {
    for (const char* tileset : {"tiles.tsx", "tiles.tsj"})
      folder.put(std::string("my maps/") + tileset, saved(tileset));
  }

  static std::string saved(const std::string& name) {
    return read_file(VOLLEY_SOURCE_DIR "/tests/unit/server/maps/" + name);
  }

  void use(const std::string& map, const std::string& more_arena_keys = "") const {
    folder.put("my maps/level", map);
    folder.put("game.toml", "arena = { map = 'my maps/level'" + more_arena_keys + R"( }
      room.teams = ["red"]
      player = { radius = 8, speed = 200, weapon = "gun" }
      weapons.gun = { bullet = "shot", shots_per_second = 10 }
      bullets.shot = { lifetime = 2, radius = 4, damage = 1 }
      enemies.imp = { radius = 8, health = 1, move = "stand" }
      pickups.coin = {}
      waves = [{ enemies.imp = 9, at = "gate" }])");
  }

  content::Game load(const std::string& map, const std::string& more_arena_keys = "") {
    use(map, more_arena_keys);
    return content::load_game(folder.path(), {}, &notes);
  }

  [[nodiscard]] std::string mistakes_with(const std::string& name, std::string_view from,
                                          std::string_view to) const {
    use(replaced(saved(name), from, to));
    return mistakes_in(folder);
  }

  // Where Tiled's own renderer draws them: a block, five flips of a ledge, a scaled and flipped
  // tile object, a turned rectangle, and a hidden tile in a group with an offset.
  static void expect_the_walls(const content::Game& game) {
    EXPECT_EQ(game.arena.size(), Vec::units(256, 192));
    EXPECT_THAT(std::vector(game.arena.walls().begin(), game.arena.walls().end()),
                testing::UnorderedElementsAre(
                    wall(0, 0, 96, 64), wall(0, 96, 16, 104), wall(48, 96, 64, 104),
                    wall(64, 120, 80, 128), wall(96, 96, 104, 112), wall(152, 96, 160, 112),
                    wall(192, 112, 224, 128), wall(170, 10, 200, 20), wall(220, 160, 252, 192)));
  }

  TemporaryFolder folder;
  std::vector<std::string> notes;
};

TEST_F(TiledMap, EveryFormatGivesTheSameWallsAndSpawnPoints) {
  for (const char* name : {"csv.tmx", "base64.tmx", "zlib.tmx", "gzip.tmx", "embedded.tmx",
                           "csv.tmj", "zlib.tmj", "gzip.tmj", "embedded.tmj"}) {
    SCOPED_TRACE(name);
    const content::Game game = load(saved(name));
    expect_the_walls(game);

    sim::World world(game, 1);
    sim::step(world, {.joins = {{}}});
    EXPECT_EQ(game.player_places.at(0).team, 0);
    EXPECT_EQ(avatar(world, 0).position(), Vec::units(150, 60));
    EXPECT_EQ(pool_of(world, "coin")[0].position(), Vec::units(120, 160));
    ASSERT_EQ(pool_of(world, "imp").size(), 9U);
    for (pool::Row row = 0; row < 9; ++row)
      EXPECT_TRUE(wall(20, 150, 81, 171).holds(pool_of(world, "imp")[row].position()));
  }
}

TEST_F(TiledMap, LoadsTheSameHoweverItWasSaved) {
  for (const char* name : {"csv.tmx", "zlib.tmx", "gzip.tmj"}) {
    expect_the_walls(load("\xef\xbb\xbf" + replaced(saved(name), "\n", "\r\n")));
  }
  expect_the_walls(load(replaced(saved("csv.tmj"), R"("tilewidth":32)", R"("tilewidth":32.0)")));
  EXPECT_EQ(load(replaced(saved("csv.tmx"), R"("team")", R"("Team")")).player_places.at(0).team, 0);
  // As Tiled 1.9 names it.
  EXPECT_EQ(load(replaced(saved("csv.tmx"), R"(type="player")", R"(class="Player")"))
                .player_places.size(),
            1U);
}

TEST_F(TiledMap, ScaleTurnsPixelsIntoUnits) {
  const content::Game game = load(saved("csv.tmx"), ", scale = 2.5");
  EXPECT_EQ(game.arena.size(), Vec::units(640, 480));
  EXPECT_EQ(std::ranges::count(game.arena.walls(), wall(0, 0, 240, 160)), 1);
}

TEST_F(TiledMap, WhatTheServerHasNoUseForIsNoted) {
  load(replaced(saved("csv.tmx"), R"(type="pickup")", R"(type="pikup")"));
  EXPECT_THAT(
      notes,
      testing::ElementsAre(
          testing::EndsWith(
              R"(level:37: note: only scripts have a use for 1 object of class "pikup"; did you mean "pickup"?)"),
          HasSubstr(R"(level:41: note: only scripts have a use for 1 object of class "door")")));
}

TEST_F(TiledMap, WhatIsUnsupportedOrWrongIsNamedWithItsLine) {
  const std::vector<std::array<const char*, 4>> cases{
      {"csv.tmx", "orthogonal", "isometric",
       R"(2: map: the orientation "isometric" is not supported)"},
      {"csv.tmj", R"("infinite":false)", R"("infinite":true)",
       "1: map: infinite maps are not supported"},
      {"zlib.tmx", "zlib", "zstd", R"(4: layer "Ground": the format base64 zstd is not supported)"},
      {"csv.tmx", R"(type="door")", R"(template="door.tx")",
       "41: object 6: my maps/door.tx: cannot be read"},
      {"csv.tmx", "tiles.tsx", "lost.tsx", "3: tileset: my maps/lost.tsx: cannot be read"},
      {"csv.tmx", "0,0,1\n", "0,0,9\n",
       R"(15: layer "Hidden": it uses a tile that is in no tileset)"},
      {"csv.tmx", "0,0,1\n", "0,1\n", R"(15: layer "Hidden": its data is damaged)"},
      {"csv.tmx", R"(x="150")", R"(x="100")", "30: object 2: a player there would be in a wall"},
      {"csv.tmx", R"(x="150")", R"(x="900")", "30: object 2: it lies outside the map"},
      {"csv.tmx", R"(x="120")", R"(x="12O")", R"(37: object 4 "coin": its x cannot be "12O")"},
      {"csv.tmj", R"("red")", R"("rad")",
       R"(70: object 2: its team cannot be "rad"; it is not in room.teams; did you mean "red"?)"},
      {"csv.tmx", "coin", "coins", R"(37: object 4 "coins": its name must be that of a pickup)"},
      {"csv.tmx", "</group>", "", "not valid XML"},
      {"csv.tmj", R"("id":4,)", R"("id":4)", "35: map: not valid JSON"},
      {"csv.tmx", R"(width="8" height="6" tilewidth)", R"(width="8000" height="6" tilewidth)",
       "2: map: each side must be 1 to 2048 tiles"},
      // The data inflates to more than the layer holds.
      {"gzip.tmx", R"(height="6" tilewidth)", R"(height="5" tilewidth)",
       R"(4: layer "Ground": its data is damaged, or is not 40 tiles)"},
  };
  for (const auto& [name, from, to, words] : cases) {
    const std::string mistakes = mistakes_with(name, from, to);
    EXPECT_THAT(mistakes, HasSubstr("my maps/level:"));
    EXPECT_THAT(mistakes, HasSubstr(words));
  }
  EXPECT_THAT(mistakes_with("csv.tmx", "gate", "gates"),
              HasSubstr(R"(game.toml:8: waves[1].at: cannot be "gate")"));
}

TEST_F(TiledMap, EveryTruncationIsRefusedInWords) {
  for (const char* name : {"embedded.tmx", "gzip.tmj"}) {
    const std::string whole = saved(name);
    for (std::size_t size = 0; size + 4 < whole.size(); size += 7) {
      use(whole.substr(0, size));
      ASSERT_THAT(mistakes_in(folder), HasSubstr("map: not valid")) << size;
    }
  }
}

}  // namespace
}  // namespace volley::test

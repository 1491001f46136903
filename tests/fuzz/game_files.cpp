// A game's TOML files, and its map and tilesets. A game that loads must also be playable.
#include "server/content/game_folder.hpp"
#include "server/content/problems.hpp"
#include "server/script/match.hpp"
#include "server/script/trial.hpp"
#include "tests/fuzz/pieces.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/match.hpp"

namespace volley::fuzz {
namespace {

enum class TomlFile : std::uint8_t { game, weapons, enemies, pickups, count };
enum class MapFile : std::uint8_t { map, xml_tileset, json_tileset, count };

std::string source_file(const std::string& path) {
  return test::read_file(VOLLEY_SOURCE_DIR "/" + path);
}

template <class File, std::size_t Count>
void lay_out(const test::TemporaryFolder& folder, const std::array<const char*, Count>& names,
             std::string_view input) {
  std::array<std::string_view, Count> texts;
  for (const auto& [file, text] : pieces_of<File>(input))
    texts.at(static_cast<std::size_t>(file)) = text;
  for (std::size_t file = 0; file < Count; ++file) folder.put(names[file], texts[file]);
}

// A game may ask for millions of things, which is no fault but would stall the search.
bool is_quick_to_play(const content::Game& game) {
  std::size_t things = game.session_pool.soft_cap + game.enemy_bullet_pool.prewarm +
                       game.hit_set_pool.prewarm + game.chain_pool.prewarm;
  for (const sim::EntityKind& kind : game.entities) things += kind.pool.hard_cap;
  return things < 10'000;
}

bool loads_and_plays(const test::TemporaryFolder& folder) {
  content::Game game;
  try {
    std::vector<std::string> notes;
    game = content::load_game(folder.path(), {}, &notes);
  } catch (const content::BadGame& mistakes) {
    require(std::string_view(mistakes.what()).starts_with(folder.path()),
            "a mistake names its file");
    return false;
  }
  if (!is_quick_to_play(game)) return true;
  if (script::try_scripts(game).mistake) return false;
  test::Match match(std::move(game));
  client::Client& client = match.join().client;
  client.set_intent({.throttle = 255, .buttons = UINT8_MAX});
  match.run(6);
  require(client.playing(), "a client can play every game that loads");
  return true;
}

Inputs game_seeds() {
  const auto arsenal = [](const std::string& name) {
    return source_file("server/games/arsenal/" + name + ".toml");
  };
  const std::string echo = source_file("tests/fuzz/echo/game.toml");
  const std::string small = test::replaced(echo, "scripts.rules", "# ");
  Inputs seeds{
      piece(TomlFile::game, source_file("server/games/skirmish/game.toml")),
      piece(TomlFile::game, arsenal("game")) + piece(TomlFile::weapons, arsenal("weapons")) +
          piece(TomlFile::enemies, arsenal("enemies")) +
          piece(TomlFile::pickups, arsenal("pickups")),
      piece(TomlFile::game,
            test::replaced(echo, "heal = 1", "script = 'coin.lua', properties = { worth = 2 }")),
      piece(TomlFile::game, small + "include = ['.']\nroom = { view = [90, 90], teams = ['a'] }") +
          piece(TomlFile::weapons,
                "network = { max_rewind = 0.5, favour = 'shooter' }\n"
                "[[waves]]\ndelay = 1\nenemies = { imp = 2 }")};
  // Small games, so that a change often lands in a behaviour, and the result is fired.
  for (const char* behaviours :
       {"bounce = { times = 2 }, pierce = { targets = 2 }, wave = { amplitude = 9, period = 1 }",
        "homing = { turn_rate = 90, range = 300 }, blast = { radius = 30, damage = 1 }",
        "lob = {}, phases = [{ at = 0.05, speed = 9, lob = false }]"}) {
    seeds.push_back(
        piece(TomlFile::game,
              test::replaced(small, "damage = 10", std::string("damage = 1, ") + behaviours)));
  }
  return seeds;
}

bool run_game(std::string_view input) {
  static const test::TemporaryFolder folder;
  if (!std::filesystem::exists(folder.path("yard.tmx"))) {
    folder.put("yard.tmx", source_file("server/games/arsenal/yard.tmx"));
    folder.put("rules.lua", "");
    folder.put("coin.lua", "return { properties = { worth = 1 } }");
  }
  lay_out<TomlFile>(folder, std::array{"game.toml", "weapons.toml", "enemies.toml", "pickups.toml"},
                    input);
  return loads_and_plays(folder);
}

Inputs map_seeds() {
  const auto saved = [](const std::string& name) {
    return source_file("tests/unit/server/maps/" + name);
  };
  Inputs seeds{piece(MapFile::map, saved("embedded.tmx")),
               piece(MapFile::map, saved("embedded.tmj"))};
  for (const char* name :
       {"csv.tmx", "base64.tmx", "zlib.tmx", "gzip.tmx", "csv.tmj", "zlib.tmj", "gzip.tmj"}) {
    const std::string map = saved(name);
    seeds.push_back(piece(MapFile::map, map) +
                    (map.find("tiles.tsx") != std::string::npos
                         ? piece(MapFile::xml_tileset, saved("tiles.tsx"))
                         : piece(MapFile::json_tileset, saved("tiles.tsj"))));
  }
  return seeds;
}

bool run_map(std::string_view input) {
  static const test::TemporaryFolder folder;
  if (!std::filesystem::exists(folder.path("game.toml"))) {
    folder.put("game.toml", R"(
      arena.map = "map"
      room.teams = ["red"]
      pools.enemy_bullets.soft_cap = 10
      player = { radius = 8, speed = 900, weapon = "gun" }
      weapons.gun = { bullet = "shot", shots_per_second = 60 }
      bullets.shot = { speed = 3000, lifetime = 2, radius = 4, damage = 1 }
      enemies.imp = { radius = 8, health = 1, speed = 100 }
      pickups.coin = {}
      waves = [{ enemies.imp = 2 }])");
  }
  lay_out<MapFile>(folder, std::array{"map", "tiles.tsx", "tiles.tsj"}, input);
  return loads_and_plays(folder);
}

}  // namespace

Target game_target() { return {"game", game_seeds, run_game}; }
Target map_target() { return {"map", map_seeds, run_map}; }

}  // namespace volley::fuzz

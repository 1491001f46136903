// Games at the limits of docs/limits.md, and past them.
#include "server/content/game_folder.hpp"
#include "server/script/json.hpp"
#include "tests/limits/capped.hpp"
#include "tests/support/match.hpp"

namespace volley::test {
namespace {

class GameLimits : public testing::Test {
 protected:
  [[nodiscard]] std::string check(const std::string& more) const {
    folder.put("game.toml", "arena = { width = 500, height = 500 }" + (least_cast + more));
    return run_capped("check", folder.path());
  }

  TemporaryFolder folder;
};

TEST_F(GameLimits, EachCountLoadsAtItsLimitAndIsRefusedPastIt) {
  struct Limit {
    std::string before;
    std::string item;
    std::string after;
    std::size_t most;  // Besides what every game here has.
    std::string words;
  };
  const std::string wave = "{ enemies.imp = 1 },";
  const std::vector<Limit> limits{
      {"", "bullets.b# = { lifetime = 1, radius = 1, damage = 1 }\n", "", 255, "up to 256 tables"},
      {"", "weapons.w# = { bullet = 'shot', shots_per_second = 1 }\n", "", 255, "up to 256 tables"},
      {"", "effects.e# = { duration = 1 }\n", "", 256, "up to 256 tables"},
      {"", "enemies.e# = { radius = 1, health = 1, speed = 1 }\n", "", 127, "up to 128 tables"},
      {"", "pickups.p# = {}\n", "", 128, "up to 128 tables"},
      {"", "levels.l#.arena = { width = 64, height = 64 }\n", "", 64, "up to 64 tables"},
      {"waves = [", wave + "\n", "]", 4096, "up to 4096 tables"},
      {"waves = [" + repeated(wave + "\n", 4000) +
           "]\n[levels.cave]\narena = { width = 64, height = 64 }\nwaves = [",
       wave + "\n", "]", 96, "up to 96 tables"},
      {"room.teams = [", "'t#',", "]", 16, "up to 16 names"},
      {"name = '", "n", "'", 64, "1 to 64 bytes"},
      {"include = [", "'empty',", "]", 256, "up to 256 files"},
      {"[pickups.coin]\nscript = 'coin.lua'\n", "properties.p# = 1\n", "", 64, "set up to 64"},
  };
  folder.put("empty", "");
  folder.put("coin.lua", "return { properties = {" + repeated("p# = 0,", 65) + "} }");
  for (const auto& [before, item, after, most, words] : limits) {
    EXPECT_EQ(check(before + repeated(item, most) + after), "0 ") << item;
    expect_refusal(check(before + repeated(item, most + 1) + after), words);
  }
}

TEST_F(GameLimits, HugeFileIsRefusedUnread) {
  std::filesystem::resize_file(folder.write("huge.toml", ""), std::uintmax_t{4} << 30);
  expect_refusal(check("include = ['huge.toml']"), "huge.toml: larger than the limit of 1 MiB");
  std::filesystem::rename(folder.path("huge.toml"), folder.path("huge.lua"));
  expect_refusal(check("scripts.rules = 'huge.lua'"), "huge.lua: larger than the limit of 1 MiB");
}

TEST_F(GameLimits, FilesThatAreTooLargeTogetherAreRefused) {
  const std::string tables = "a = [" + repeated("{},", 340'000) + "]";
  for (int file = 0; file < 30; ++file)
    folder.put("more/" + std::to_string(file) + ".toml", tables);
  expect_refusal(check("include = ['more']"), "4 MiB of TOML in all");

  const std::string blank(1 << 20, ' ');
  for (int file = 0; file < 65; ++file) folder.put(std::to_string(file) + ".lua", blank);
  expect_refusal(check("scripts.rules = '0.lua'"), "of 64 MiB together");
}

TEST_F(GameLimits, TooManyFilesAreRefused) {
  for (int file = 0; file < 257; ++file) {
    folder.put("more/" + std::to_string(file) + ".toml", "");
    folder.put(std::to_string(file) + ".lua", "");
  }
  expect_refusal(check("include = ['more']"), "up to 256 files");
  expect_refusal(check("scripts.rules = '0.lua'"), "256 Lua files");
}

TEST_F(GameLimits, NestingWithoutEndIsRefused) {
  expect_refusal(check("a = " + repeated("[", 500'000)), "nested value depth of 256");
  expect_refusal(check("a = " + repeated("{a=", 300'000)), "nested value depth of 256");
  expect_refusal(check(repeated("a.", 400'000) + "a = 1"), "more than 64 dots");
  // It looks like a comment, but it ends a string.
  expect_refusal(check("a = ['''\n# ''', { " + repeated("a.", 400'000) + "a = 1 }]"),
                 "more than 64 dots");
  // The deepest that both limits let through together.
  expect_refusal(
      check("a = " + repeated("[\n{" + repeated("a.", 63) + "a=", 127) + "1" + repeated("}]", 127)),
      "a: unknown key");
  folder.put("rules.lua", "return " + repeated("(", 500'000));
  expect_refusal(check("scripts.rules = 'rules.lua'"), "overflow");
}

TEST_F(GameLimits, ScriptThatSaysTooMuchIsToldTheLimit) {
  const auto check_rules = [this](const std::string& times, const std::string& call) {
    folder.put("rules.lua",
               "events.on('start', function() for at = 1, " + times + " do " + call + " end end)");
    return check("scripts.rules = 'rules.lua'");
  };
  EXPECT_EQ(check_rules("25000", "game.send('a', at)"), "0 ");
  const std::string send = "text = text or ('x'):rep(65534) game.send('a', text)";
  EXPECT_EQ(check_rules("1", send), "0 ");
#ifndef VOLLEY_SANITIZE  // It would meet the limit on time first.
  expect_refusal(check_rules("256", send), "more than 16 MiB of messages");
#endif
  const std::string publish = "game.publish('v' .. at, ('x'):rep(4094))";
  EXPECT_EQ(check_rules("64", publish), "0 ");
  expect_refusal(check_rules("65", publish), "262144 bytes as JSON together");
}

TEST(JsonLimits, ClientsJsonMayNest32Deep) {
  EXPECT_TRUE(script::is_json(repeated("[", 32) + repeated("]", 32)));
  EXPECT_FALSE(script::is_json(repeated("[", 33) + repeated("]", 33)));
}

TEST_F(GameLimits, LookingForMistakesStops) {
  const std::string said = check(repeated("k#=1\n", 110'000));
  expect_refusal(said, "unknown key");
  EXPECT_THAT(said, testing::EndsWith("too many mistakes to look for more; mend these first\n"));
}

TEST_F(GameLimits, FullRoomPrewarmsNoMoreThanCanEverFly) {
  const std::string pools = R"(room.max_players = 100
    pools.session = { hard_cap = 1000000, recycle_bin = 1000000)";
  expect_refusal(check(pools + ", prewarm = 10001 }"), "0 to 10000, or lower room.max_players");
  EXPECT_EQ(check(pools + " }"), "0 ");
  EXPECT_EQ(content::load_game(folder.path(), {}).session_pool.prewarm, 10'000U);
}

TEST_F(GameLimits, ClientCanJoinAGameWithTheMostOfEverything) {
  const std::string name = std::string(60, 'n') + "#";
  std::string phases;
  for (int phase = 1; phase < max_phases; ++phase)
    phases +=
        "{ at = " + std::to_string(phase) + ", speed = 9, accelerate = { to = 99, over = 1 } },";
  folder.put("map", R"(<map orientation="orthogonal" width="2048" height="2048" tilewidth="16"
    tileheight="16"><objectgroup name="walls">)" +
                        repeated(R"(<object x="#" y="#" width="1" height="1"/>)", 8192) +
                        "</objectgroup></map>");
  folder.put(
      "game.toml",
      "snapshot_rate = 10\narena.map = 'map'\nroom.teams = [" + repeated("'" + name + "',", 16) +
          "]" + least_cast +
          repeated("bullets." + name + " = { lifetime = 9, radius = 1, damage = 1, phases = [" +
                       phases + "] }\n" + "weapons." + name +
                       " = { bullet = 'shot', shots_per_second = 1 }\n",
                   255) +
          repeated("enemies." + name + " = { radius = 1, health = 1, speed = 1 }\n", 127) +
          repeated("pickups." + name + " = {}\n", 128));
  Match match(content::load_game(folder.path(), {}));
  match.network.conditions = far_away;
  const client::Definitions& game = match.join().replica().game();
  EXPECT_EQ(game.arena.walls().size(), 8192U);
  EXPECT_EQ(game.bullet_kinds.size(), 256U);
  EXPECT_EQ(game.weapons.size(), 256U);
  EXPECT_EQ(game.entity_kinds.size(), 256U);
}

}  // namespace
}  // namespace volley::test

// Warnings of names that are nearly those of an event, a hook or a field.

#include "tests/support/captured_log.hpp"
#include "tests/unit/scripts/listener.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

Lines warnings_of(Files files) {
  return script::try_scripts(scripted_game(std::move(files))).warnings;
}

TEST(Typos, AreFoundByCheckWithFileLineAndTheNearestName) {
  EXPECT_THAT(
      warnings_of(
          {{"dummy.lua", "return {\non_spwan = function() end,\non_death = function() end }"},
           {"rules.lua", R"(
    events.on("deth", print)
    events.on("join", function(player) player.helth = 5 end)
    events.on("death", function(victim) print(victim.fullHealth) end)
    events.on("hit", function(hit) hit.cancle = true end))"}}),
      ElementsAre(
          "dummy.lua:2: warning: nothing calls `on_spwan`; did you mean the hook `on_spawn`?",
          HasSubstr(
              "dummy.lua:3: warning: nothing calls `on_death`; the hooks are ready, on_spawn"),
          R"(rules.lua:2: warning: nothing raises the event "deth"; did you mean "death"?)",
          "rules.lua:3: warning: `helth` is no field of a player; did you mean `health`?",
          HasSubstr("rules.lua:4: warning: `fullHealth` is no field of a player"),
          HasSubstr("rules.lua:4: warning: `fullHealth` is no field of the enemy dummy; did you "
                    "mean `full_health`?"),
          "rules.lua:5: warning: `cancle` is no field of a hit; did you mean `cancel`?"));
}

TEST(Typos, GamesOwnNamesRaiseNone) {
  EXPECT_THAT(
      warnings_of({{"dummy.lua", "return { on_taunt = function() end, reads = function() end }"},
                   {"rules.lua", R"(
    events.on("wave_done", print)
    events.on("join", function(player)
      events.emit("wave_done")
      pool.take("dummy"):on_taunt()
      pool.take("dummy"):reads()
      for _, name in ipairs({ "wealth", "teams", "kill", "seal", "owned", "_health", "speed", "heal", "skills", "dx" }) do
        player[name], pool.take("shot")[name] = 1, 1
      end
    end))"}}),
      IsEmpty());
}

TEST(Typos, BundledGamesHaveNone) {
  for (const auto& folder : std::filesystem::directory_iterator(VOLLEY_SOURCE_DIR "/server/games"))
    EXPECT_THAT(script::try_scripts(content::load_game(folder.path(), {})).warnings, IsEmpty())
        << folder;
}

TEST(Typos, ErrorDuringTheVisitOfAPlayerIsNoMistake) {
  EXPECT_EQ(script::try_scripts(
                scripted_game(
                    {{"rules.lua", "events.on('join', function() print(game.settings.a.b) end)"}}))
                .mistake,
            std::nullopt);
}

TEST(Typos, OneThatOnlyAMatchComesToIsLoggedOnce) {
  Match match(scripted_game(
      {{"rules.lua", "events.on('message', function(player) print(player.angel) end)"}}));
  Listener ada(match, "Ada");
  CapturedLog log;
  ada.say("one");
  ada.say("two");
  ada.listen(20);
  EXPECT_EQ(log.take(),
            "room \"room\" printed \"nil\"\nroom \"room\" printed \"nil\"\nroom \"room\": "
            "rules.lua:1: warning: `angel` is no field of a player; did you mean `angle`?\n");
}

}  // namespace
}  // namespace volley::test

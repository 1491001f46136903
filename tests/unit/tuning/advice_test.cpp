// Each sort of advice, applied to the game that it is for, as the inspector and `simulate` give it.

#include <boost/json.hpp>

#include "server/http/stats.hpp"
#include "server/offline/simulation.hpp"
#include "tests/support/match.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

class Advice : public testing::Test {
 protected:
  /// The game is `more` and a player who fires 50 bullets a second that live for 2.5 seconds.
  void write(const std::string& more, const std::string& rules = {},
             const std::string& gun = "shots_per_second = 50") {
    folder_.put("rules.lua", rules);
    folder_.put("more.toml", more);
    folder_.put("game.toml", R"(
      include = ["more.toml"]
      scripts.rules = "rules.lua"
      arena = { width = 4000, height = 4000 }
      player = { radius = 16, speed = 1, weapon = "gun", join_protection = 0 }
      bullets.shot = { speed = 10, lifetime = 2.5, radius = 4, damage = 0, solid = false }
      weapons.gun = { bullet = "shot", button = "none", )" +
                                 gun + " }");
  }
  void write_with_slow_gun(const std::string& more, const std::string& rules = {}) {
    write(more, rules, "shots_per_second = 1");
  }

  [[nodiscard]] std::shared_ptr<const content::Game> load(
      const content::Settings& overrides = {}) const {
    return std::make_shared<content::Game>(
        content::read_game(folder_.path("game.toml"), nullptr, {.overrides = overrides}));
  }

  /// Plays for that long, and returns the room as /v1/stats has it.
  [[nodiscard]] static boost::json::object watch(const std::shared_ptr<const content::Game>& game,
                                                 int seconds) {
    Match match(*game);
    match.join();
    http::History history;
    for (int second = 0; second < seconds; ++second) {
      match.run(60);
      history.sample(std::vector{match.report()});
    }
    const http::Response stats =
        http::stats(host::Catalog(game), {{match.report()}, history}, history, {});
    return boost::json::parse(stats.body).at_pointer("/rooms/0").as_object();
  }

  [[nodiscard]] static content::Settings settings_in(const boost::json::value& advice) {
    content::Settings settings;
    for (const auto& [key, value] : advice.as_object()) {
      content::KeyPath path;
      std::istringstream parts{std::string(key)};
      for (std::string part; std::getline(parts, part, '.');) {
        const std::size_t index = part.find('[');
        path.emplace_back(part.substr(0, index));
        if (index != std::string::npos) path.emplace_back(std::stoul(part.substr(index + 1)) - 1);
      }
      settings[path] = value.is_bool() ? content::SettingValue(value.as_bool())
                                       : value.to_number<std::uint32_t>();
    }
    return settings;
  }

  /// Expects the verdict and exactly those keys from the live server, and that they clear it. The
  /// same goes for what `simulate` advises, whose keys may be more. Returns the live advice.
  boost::json::object expect_cured(const std::string& verdict, const Lines& keys, int seconds = 8) {
    const boost::json::object before = watch(load(), seconds);
    EXPECT_EQ(before.at("verdict"), verdict.c_str());
    Lines advised;
    for (const auto& change : before.at("advice").as_object()) advised.emplace_back(change.key());
    EXPECT_THAT(advised, testing::UnorderedElementsAreArray(keys));
    const boost::json::object after = watch(load(settings_in(before.at("advice"))), seconds);
    EXPECT_EQ(after.at("verdict"), "healthy") << after;

    const offline::SimulationOptions options{.seconds = static_cast<std::uint32_t>(seconds)};
    const offline::Simulation first = offline::simulate(load(), options);
    EXPECT_FALSE(first.advice.empty());
    for (const offline::PoolFinding& pool :
         offline::simulate(load(first.advice), options).run.pools)
      EXPECT_FALSE(pool.worst.is_troubled()) << pool.name;
    return before.at("advice").as_object();
  }

 private:
  TemporaryFolder folder_;
};

constexpr const char* standing = R"(move = "stand", radius = 4, health = 9)";

TEST_F(Advice, RaisesBothCapsAndThePrewarmToTheDemand) {
  write("pools.session.prewarm = 0");
  const auto advice = expect_cured(
      "capped", {"pools.session.hard_cap", "pools.session.soft_cap", "pools.session.prewarm"});
  EXPECT_THAT(advice.at("pools.session.hard_cap").as_int64(),
              testing::AllOf(testing::Ge(125), testing::Le(190)));
}

TEST_F(Advice, RaisesTheBinAndTheRoomsCapWhereTheyWouldBeNext) {
  write("room.max_bullets = 600", {}, "shots_per_second = 50, pellets = 8, spread = 360");
  expect_cured("capped",
               {"pools.session.hard_cap", "pools.session.soft_cap", "pools.session.prewarm",
                "pools.session.recycle_bin", "room.max_bullets"});
}

TEST_F(Advice, RaisesTheRoomsCapAlone) {
  write("room.max_bullets = 100\npools.session = { hard_cap = 400, soft_cap = 400 }");
  expect_cured("capped", {"room.max_bullets"});
}

TEST_F(Advice, LeavesTheHardCapWhenOnlySubBulletsAreRefused) {
  write("", R"(events.on("join", function(player)
    timers.every(2, function()
      for _ = 1, 150 do local shot = pool.take("shot", player) timers.after(0.01, function() if shot then shot:destroy() end end) end
    end)
  end))",
        "shots_per_second = 0.01");
  expect_cured("capped", {"pools.session.soft_cap", "pools.session.prewarm"});
}

TEST_F(Advice, WarmsAColdPool) {
  write("pools.session.prewarm = 0", {}, "shots_per_second = 10");
  expect_cured("cold", {"pools.session.prewarm"});
}

TEST_F(Advice, WidensABinThatChurns) {
  write("pools.session = { recycle_bin = 5 }", {},
        "shots_per_second = 0.3, pellets = 40, spread = 360");
  expect_cured("churning", {"pools.session.recycle_bin", "pools.session.prewarm"});
}

TEST_F(Advice, AllowsForAModifierThatRaisesTheCaps) {
  write("", "events.on('join', function(player) player:add_modifiers({ caps = 100 }) end)");
  expect_cured("cold", {"pools.session.prewarm", "pools.session.soft_cap"});
}

TEST_F(Advice, AllowsForAModifierThatLowersTheCaps) {
  write("", "events.on('join', function(player) player:add_modifiers({ caps = -70 }) end)");
  expect_cured("capped",
               {"pools.session.hard_cap", "pools.session.soft_cap", "pools.session.prewarm"});
}

TEST_F(Advice, RaisesAKindsMaxWithItsPrewarm) {
  write_with_slow_gun(
      std::string("waves = [{ enemies.e = 30, interval = 0 }]\nenemies.e = { max = 10, ") +
      standing + " }");
  expect_cured("capped", {"enemies.e.max", "enemies.e.prewarm"});
}

TEST_F(Advice, WarmsThePoolOfASideThatOnlyScriptsFireFor) {
  write_with_slow_gun("entities.trap = { radius = 4, prewarm = 1 }",
                      R"(events.on("start", function()
    local trap = pool.take("trap", nil, 50, 50)
    timers.every(0.5, function() trap:fire({ bullet = "shot" }) end)
  end))");
  expect_cured("cold", {"pools.enemy_bullets.prewarm"});
}

TEST_F(Advice, SetsUntilClearedOnTheWaveThatLacksIt) {
  write_with_slow_gun(std::string(R"(room.repeat_waves = true
    waves = [{ enemies.e = 2, delay = 2, until_cleared = false }]
    enemies.e = { prewarm = 250, )") +
                      standing + " }");
  const boost::json::object before = watch(load(), 35);
  EXPECT_EQ(before.at("verdict"), "leaking");
  EXPECT_EQ(before.at("advice"), boost::json::parse(R"({"waves[1].until_cleared": true})"));
  EXPECT_EQ(watch(load(settings_in(before.at("advice"))), 35).at("verdict"), "healthy");
}

TEST_F(Advice, GivesALifetimeToAnEntityThatPilesUp) {
  write_with_slow_gun("entities.junk = { radius = 4, prewarm = 250 }",
                      "events.on('start', function() timers.every(1, function() pool.take('junk', "
                      "nil, 9, 9) end) end)");
  expect_cured("leaking", {"entities.junk.lifetime"}, 35);
}

TEST_F(Advice, NamesTheScriptWhereNoKeyHelps) {
  write_with_slow_gun(
      std::string("enemies.e = { prewarm = 250, ") + standing + " }\nwaves = [{ enemies.e = 1 }]",
      R"(
    events.on("start", function() timers.every(1, function() pool.take("e", nil, 9, 9) end) end))");
  const boost::json::value leak = watch(load(), 35).at("pools").at("enemy:e");
  EXPECT_EQ(leak.at("advice"),
            "they come faster than they end: have the scripts take fewer, or release those that "
            "are left");
  EXPECT_TRUE(leak.at("setting").is_null());
  EXPECT_THAT(offline::simulate(load(), {.seconds = 35}).left_unhealthy,
              ElementsAre(testing::Field(&offline::PoolFinding::name, "enemy:e")));

  write("", "events.on('join', function(player) pool.set_max(player, 10) end)");
  const boost::json::object capped = watch(load(), 3);
  EXPECT_THAT(capped.at("pools").at_pointer("/player_bullets/advice").as_string().c_str(),
              HasSubstr("pool.set_max"));
  EXPECT_EQ(capped.at("advice"), boost::json::object());
}

TEST_F(Advice, WhatLivesLongByDesignIsNoLeak) {
  write(std::string("waves = [{ enemies.e = 60, interval = 1 }]\nenemies.e = { prewarm = 60, ") +
            standing + R"( }
    entities.trap = { radius = 4, lifetime = 300, prewarm = 60 }
    bullets.mine = { speed = 0, lifetime = 60, radius = 4, damage = 0, solid = false })",
        R"(
    events.on("join", function(player)
      timers.every(1, function() player:fire({ bullet = "mine" }) pool.take("trap", nil, 9, 9) end)
    end))",
        "shots_per_second = 0.01");
  EXPECT_EQ(watch(load(), 45).at("verdict"), "healthy");
}

}  // namespace
}  // namespace volley::test

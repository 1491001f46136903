// What no script can give a player: a shot before its time, a place in a wall, a shared spawn
// point.
#include <set>

#include "server/sim/collision/hits.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

class Cooldown : public Scripted {
 protected:
  /// The player holds fire for 3 seconds, and the code runs 8 times a second. `w1` to `w20` each
  /// fire their own kind of bullet twice a second. Returns the shots of `w1`.
  int shots_with(const std::string& code) {
    std::string weapons;
    for (int number = 1; number <= 20; ++number) {
      const std::string weapon = replaced(R"(
        weapons.w# = { bullet = "b#", shots_per_second = 2, slot = SLOT }
        bullets.b# = { lifetime = 9, radius = 1, damage = 0 })",
                                          "#", std::to_string(number));
      weapons += replaced(weapon, ", slot = SLOT", number <= 2 ? ", slot = 1" : "");
    }
    load({{"more.toml", weapons},
          {"rules.lua", R"(events.on("join", function(player)
            player:take_weapon("gun")
            player:give_weapon("w1")
            timers.every(0.125, function() )" +
                            code + R"( end)
            timers.after(3, function() print(#world.all("b1")) end)
          end))"}});
    join(0, Vec::units(500, 500));
    step({.intents = {{0, {.buttons = fire_button}}}});
    run(180);
    return std::stoi(printed().at(0));
  }
};

TEST_F(Cooldown, OutlastsTakingTheWeaponAndGivingItBack) {
  ASSERT_EQ(shots_with(""), 6);
  EXPECT_EQ(shots_with(R"(player:take_weapon("w1") player:give_weapon("w1"))"), 6);
}

TEST_F(Cooldown, OutlastsAnotherWeaponInItsSlot) {
  EXPECT_EQ(shots_with(R"(player:give_weapon("w2") player:give_weapon("w1"))"), 6);
}

TEST_F(Cooldown, RunsOnWhileTheWeaponIsPutDown) {
  EXPECT_EQ(shots_with(R"(if not player:take_weapon("w1") then player:give_weapon("w1") end)"), 6);
}

TEST_F(Cooldown, OutlastsMoreWeaponsThanCanBeRemembered) {
  EXPECT_THAT(shots_with(R"(
    local odd = not player.odd
    player.odd = odd
    player:take_weapon("w1")
    for at = 3, 20 do player:take_weapon("w" .. at) end
    for at = odd and 3 or 10, odd and 9 or 16 do player:give_weapon("w" .. at) end
    player:give_weapon("w1"))"),
              testing::AllOf(testing::Ge(2), testing::Le(6)));
}

// 960 x 640, with a wall from x = 480 to 576, and four points for players.
Files walled_files(const std::string& rules) {
  return {{"game.toml", R"(
    scripts.rules = "rules.lua"
    arena.map = "map.tmx"
    player = { radius = 12, speed = 200, weapon = "gun", respawn_delay = 0.1 }
    weapons.gun = { bullet = "shot", shots_per_second = 2 }
    bullets.shot = { speed = 400, lifetime = 2, radius = 4, damage = 10 }
    enemies.dummy = { move = "stand", radius = 20, health = 100 }
    pickups.coin = { radius = 8 })"},
          {"map.tmx", R"(
    <map orientation="orthogonal" width="30" height="20" tilewidth="32" tileheight="32">
      <objectgroup name="walls"><object x="480" y="100" width="96" height="400"/></objectgroup>
      <objectgroup name="spawns">
        <object type="player" x="64" y="64"><point/></object>
        <object type="player" x="896" y="64"><point/></object>
        <object type="player" x="64" y="576"><point/></object>
        <object type="player" x="896" y="576"><point/></object>
      </objectgroup>
    </map>)"},
          {"rules.lua", rules}};
}

using Placing = Scripted;

TEST_F(Placing, WhatIsMovedOrTakenIntoAWallIsAtTheNearestOpenPlace) {
  load(walled_files(R"(events.on("join", function(player)
    local function show(thing) print(("%s %.0f %.0f"):format(thing.kind, thing.x, thing.y)) end
    player:move_to(525, 300)
    show(player)
    for _, kind in ipairs({ "dummy", "coin", "shot" }) do
      local thing = pool.take(kind, nil, 560, 200)
      show(thing)
      thing:move_to(520, 110)
      show(thing)
    end
  end))"));
  step({.joins = {{}}});
  EXPECT_THAT(printed(),
              ElementsAre("player 468 300", "dummy 596 200", "dummy 520 80", "coin 576 200",
                          "coin 520 100", "shot 576 200", "shot 520 100"));
}

TEST_F(Placing, PlayerWhoIsMovedIntoAWallCannotWalkOutOfItsFarSide) {
  load(walled_files(R"(events.on("join", function(player) player:move_to(525, 300) end))"));
  step({.joins = {{}}});
  step({.intents = {{0, {.throttle = 255}}}});
  run(60);
  EXPECT_LT(avatar(world(), 0).position().x, Fixed::units(480));
}

TEST(SpawnPoints, NoTwoPlayersShareOneWhileOneIsFreeAndAFifthStillGetsOne) {
  const content::Game game = scripted_game(walled_files(""));
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    Scene scene(game, seed);
    const auto points_in_use = [&] {
      std::set<std::pair<int, int>> points;
      scene.world.entities.back()->for_each([&](sim::Entity player) {
        points.emplace(player.position().x.raw, player.position().y.raw);
      });
      return points.size();
    };
    scene.step({.joins = {{.seat = 0}, {.seat = 1}, {.seat = 2}}});
    scene.step({.joins = {{.seat = 3}}});
    ASSERT_EQ(points_in_use(), 4U);
    sim::hurt_by_rule(scene.world, scene.no_rules, {{.pool = sim::World::enemy_pool}},
                      scene.player(1).entity, 100);
    scene.run(30);
    ASSERT_EQ(scene.player(1).lives, 2);
    ASSERT_EQ(points_in_use(), 4U);
    scene.step({.joins = {{.seat = 4}}});
    ASSERT_EQ(points_in_use(), 4U);
  }
}

}  // namespace
}  // namespace volley::test

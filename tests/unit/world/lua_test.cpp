// What scripts can do with input, shots, classes, sensors and the level.
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

using LuaWorld = Scripted;

TEST_F(LuaWorld, HearsEachPressAndReleaseByNameAndReadsTheInput) {
  start_with(
      R"(for _, name in ipairs({ "input:press", "input:release" }) do
      events.on(name, function(player, button)
        local input = player:get_input()
        print(name, button, input.buttons.wave, input.move_y, input.aim, input.dashing)
      end)
    end)",
      {{"more.toml",
        "buttons = ['a', 'b', 'c', 'd', 'wave']\nplayer.dash = { speed = 9, duration = 1 }"}});
  join(0, Vec::units(500, 500));
  step({.intents = {{0, {Angle::degrees(90), Angle::degrees(180), 255, 128}}}});
  run(3);
  step({.intents = {{0, {.buttons = dash_button}}}});
  EXPECT_THAT(printed(), ElementsAre("input:press wave true 1.0 180.0 false",
                                     "input:press dash false 0.0 0.0 true",
                                     "input:release wave false 0.0 0.0 true"));
}

TEST_F(LuaWorld, ChangesOrCancelsAShot) {
  start_with(R"(pool.take("dummy", nil, 500, 600)
    local count = 0
    events.on("weapon:shot", function(shot)
      count = count + 1
      shot.angle, shot.damage, shot.pellets = 90, 2.5, 2
      return count > 1
    end)
    events.on("hit", function(hit) print(hit.damage, hit.attacker.name, hit.bullet_kind) end))",
             {{"more.toml", "weapons.gun.spread = 0"}});
  join(0, Vec::units(500, 500));
  shoot(0);
  shoot(0);
  run(30);
  EXPECT_THAT(printed(), ElementsAre("25 p0 shot", "25 p0 shot"));
}

TEST_F(LuaWorld, HitNamesTheEnemyThatTouchesAndSoDoesTheDeath) {
  start_with(R"(local dummy = pool.take("dummy", nil, 500, 500)
    events.on("hit", function(hit) print(hit.attacker == dummy, hit.bullet_kind) end)
    events.on("death", function(_, killer, hit) print(killer, hit.attacker == dummy) end))",
             {{"more.toml", "enemies.dummy.touch_damage = 100"}});
  join(0, Vec::units(500, 500));
  run(2);
  EXPECT_THAT(printed(), ElementsAre("true nil", "nil true"));
}

TEST_F(LuaWorld, TakeHitMissesADashAndHurtDoesNot) {
  start_with(R"(events.on("input:press", function(player)
      print(player:take_hit(10), player.health)
      player:hurt(1)
    end))",
             {{"more.toml", "player.dash = { speed = 9, duration = 0.1 }"}});
  join(0, Vec::units(500, 500));
  step({.intents = {{0, {.buttons = dash_button}}}});
  step({.intents = {{0, {}}}});
  run(10);
  shoot(0);
  EXPECT_THAT(printed(), ElementsAre("nil 100", "10 89"));
}

TEST_F(LuaWorld, ClassBringsItsBuildAndWeaponsAndKeepsTheShareOfHealth) {
  start_with(R"(events.on("join", function(player)
      local function show()
        print(player:get_class(), player.health, player.full_health, (player:get_size()), player:get_weapons()[1].name, player.gold, player.own)
      end
      player.health, player.gold, player.own = 50, 7, "kept"
      player:set_class("tank")
      show()
      player:set_full_health(120)
      player:set_radius(5)
      show()
      print(select(2, pcall(player.set_class, player, "tnak")))
    end))",
             {{"more.toml",
               "player.fields.gold = 0\nplayers.tank = { radius = 30, health = 400, speed = 60, "
               "weapon = 'spare' }"}});
  join(0, Vec::units(500, 500));
  EXPECT_THAT(printed(), ElementsAre("tank 200 400 60.0 spare 7 kept",
                                     "tank 120 120 10.0 spare 7 kept", HasSubstr("tank")));
  step({.intents = {{0, {.throttle = 255}}}});
  EXPECT_EQ(avatar(world(), 0).position(), Vec::units(501, 500));
}

TEST_F(LuaWorld, SensorTellsOfEachEntryAndExitOnce) {
  start_with(
      R"(pool.take("plate", nil, 500, 500)
    local dummy = pool.take("dummy", nil, 500, 500)
    pool.take("coin", nil, 530, 530)
    events.on("sensor:enter", function(plate, visitor) print("enter", plate.kind, visitor.kind) end)
    events.on("sensor:exit", function(_, visitor) print("exit", visitor.alive) end)
    timers.after(1, function() dummy:destroy() end))",
      {{"more.toml", "entities.plate = { size = [100, 20], senses = ['players', 'enemies'] }"}});
  join(0, Vec::units(500, 530));
  run(5);
  EXPECT_THAT(printed(), ElementsAre("enter plate dummy"));
  place(world(), 0, Vec::units(560, 500));
  run(5);
  EXPECT_THAT(printed(), ElementsAre("enter plate player"));
  place(world(), 0, Vec::units(570, 500));
  run(60);
  EXPECT_THAT(printed(), ElementsAre("exit true", "exit false"));
}

TEST_F(LuaWorld, RaysAndPathsRespectBlockers) {
  start_with(
      R"(local door = pool.take("door", nil, 500, 400)
    local dummy = pool.take("dummy", nil, 300, 100)
    events.on("join", function(player)
      local hit = world.raycast(100, 100, 900, 100)
      print(math.floor(hit.x + 0.5), hit.thing == door, world.raycast(100, 100, 200, 100))
      hit = world.raycast(100, 100, 900, 100, player)
      print(math.floor(hit.distance + 0.5), hit.thing == dummy)
      local path = world.find_path(100, 100, 900, 100, 20)
      print(path[1].y >= 820, path[#path].x, world.find_path(100, 100, 900, 100, 101))
    end))",
      {{"more.toml", "entities.door = { size = [20, 800], blocks = ['bodies', 'bullets'] }"}});
  join(0, Vec::units(50, 900));
  EXPECT_THAT(printed(), ElementsAre("490 true nil", "184 true", "true 900.0 nil"));
}

TEST_F(LuaWorld, TurretChangesItsTeamAndOutlastsItsFormerOwner) {
  start_with(R"(local turret
    events.on("join", function(player)
      if turret then turret:set_owner(player) else turret = pool.take("turret", player) end
      print(turret.team)
    end)
    timers.after(0.5, function()
      turret.team = "enemies"
      print(turret.alive, turret.team, turret.owner.name, world.find_path(1, 1, 9000, 1))
    end))",
             {{"more.toml",
               "room.teams = ['red', 'blue']\nentities.turret = { radius = 5, health = 9 }"}});
  join(0, Vec::units(100, 100));
  join(1, Vec::units(200, 100));
  step({.leaves = {0}});
  run(40);
  EXPECT_THAT(printed(), ElementsAre("red", "blue", "true enemies p1 nil"));
}

TEST_F(LuaWorld, NetIdIsTheOneThatClientsHave) {
  start_with(R"(for _ = 1, 3 do pool.take("shot") end
    local dummy = pool.take("dummy")
    print(dummy:get_net_id())
    print(world.from_net_id(dummy:get_net_id()) == dummy, world.from_net_id(999), world.from_net_id("1"), world.from_net_id(-1)))");
  EXPECT_THAT(printed(), ElementsAre(std::to_string(pool_of(world(), "dummy")[0].id().value),
                                     "true nil nil nil"));
}

TEST_F(LuaWorld, ScriptOfAnEarlierReleaseKeepsItsOwnMembers) {
  start_with(R"(local dummy = pool.take("dummy")
    dummy.take_hit = 3
    print(dummy.take_hit, dummy:get_size()))",
             {{"dummy.lua", "return { get_size = function() return 'mine' end }"}});
  EXPECT_THAT(printed(), ElementsAre("3 mine"));
}

}  // namespace
}  // namespace volley::test

// What scripts can give a shot, announce for a bullet, and read of one.
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

using Announcing = Scripted;

TEST_F(Announcing, ChangesHappenInTheOrderOfTheirTimesAndAStopDoesNotAge) {
  start_with(R"(world.fire({ bullet = "shot", x = 100, y = 100, speed = 120 })
    local shot = world.all("shot")[1]
    shot:announce({ after = 0.9, turn = 90, speed = 240 })
    shot:announce({ after = 0.5, speed = 0 })
    shot:announce({ after = 1.15, toward = { x = 0, y = 160 } })
    for _, time in ipairs({ 0.25, 0.8, 1.15, 1.35 }) do
      timers.after(time, function()
        print(shot.x, shot.y, shot.angle, shot:get_speed(), math.floor(shot:get_age() * 100 + 0.5))
      end)
    end
    timers.after(1.5, function() print(shot.alive) end))");
  run(120);
  EXPECT_THAT(printed(),
              ElementsAre("130.0 100.0 0.0 120.0 25", "160.0 100.0 0.0 0.0 80",
                          "160.0 160.0 180.0 240.0 115", "112.0 160.0 180.0 240.0 135", "false"));
  EXPECT_EQ(world().plans.size(), 0U);
}

TEST_F(Announcing, BulletThatDiesFirstLeavesNoPlanForTheNext) {
  start_with(R"(local first = pool.take("shot", nil, 100, 100)
    first:announce({ after = 0.2, angle = 90 })
    first:destroy()
    local second = pool.take("shot", nil, 100, 100)
    timers.after(0.5, function() print(second.y) end))");
  EXPECT_EQ(world().plans.size(), 0U);
  run(40);
  EXPECT_THAT(printed(), ElementsAre("100.0"));
}

TEST_F(Announcing, DamageOfAShotTakesThePlaceOfItsKindsAndOnlyForThatShot) {
  start_with(R"(local dummy = pool.take("dummy", nil, 300, 100)
    events.on("hit", function(hit) print(hit.damage, hit.bullet:get_side()) end)
    events.on("message", function(player)
      player:fire({ bullet = "shot", angle = 0, damage = 37 })
      timers.after(0.5, function() player:fire({ bullet = "shot", angle = 0 }) end)
      world.fire({ bullet = "shot", x = 100, y = 150, angle = 270, damage = 0 })
    end))",
             {{"more.toml", "room.teams = ['crew']"}});
  join(0, Vec::units(100, 100));
  step({.messages = {{0, "go", "1"}}});
  run(70);
  EXPECT_THAT(printed(), ElementsAre("0 enemies", "37 crew", "10 crew"));
}

TEST_F(Announcing, EachMistakeIsAnErrorThatNamesIt) {
  for (const auto& [code, error] : std::vector<std::pair<std::string, std::string>>{
           {"shot:announce({ speed = 0 })", "announce needs `after`"},
           {"shot:announce({ after = -1 })", "after cannot be -1"},
           {"shot:announce({ after = 1, sped = 0 })", "announce has no key `sped`"},
           {"shot:announce({ after = 1, angle = 0, toward = shot })", "not both"},
           {"shot:announce({ after = 1, toward = 90 })", "`toward` must be a thing"},
           {"shot:announce({ after = 1, toward = {} })", "a table with x and y"},
           {"shot:announce({ { after = 1 }, { after = 2 } })", "call it for each"},
           {"shot:fire({ bullet = 'shot', announce = { after = 1, { after = 2 } } })",
            "has no key `1`"},
           {"shot:announce({ after = 1, turn_rate = 0 / 0 })", "turn_rate cannot be"},
           {"for at = 1, 5 do shot:announce({ after = at }) end", "at most 4 announced changes"},
           {"local one = { after = 1 } shot:fire({ bullet = 'shot', announce = { one, one, one, "
            "one, one } })",
            "at most 4 announced changes"},
           {"shot:fire({ bullet = 'shot', announce = 1 })", "a change, or a list of them"},
           {"shot:fire({ bullet = 'shot', speed = -1 })", "speed cannot be -1"},
           {"shot:fire({ bullet = 'shot', damage = 'high' })", "damage must be a number"}}) {
    start_with("local shot = pool.take('shot', nil, 100, 100) " + code);
    EXPECT_THAT(failure(), testing::AllOf(HasSubstr("rules.lua:1"), HasSubstr(error)));
  }
}

TEST_F(Announcing, IdsAreTheSameWhetherOrNotAScriptSeesTheHits) {
  std::vector<Lines> ids;
  for (const std::string listening : {"", "events.on('hit', function() end)"}) {
    load({{"coin.lua", "return { on_hit = function() end }"},
          {"more.toml", "waves = [{ enemies = { dummy = 1 } }]"},
          {"rules.lua", listening + R"(
            events.on("message", function() print(pool.take("coin").id, world.all("dummy")[1].id) end))"}});
    join(0, Vec::units(100, 100));
    run(5);
    sim::teleport(world(), pool_of(world(), "dummy")[0], Vec::units(200, 100));
    for (int shot = 0; shot < 3; ++shot) shoot(0);
    run(20);
    step({.messages = {{0, "go", "1"}}});
    ids.push_back(printed());
  }
  EXPECT_THAT(ids, testing::Each(ElementsAre("6 2")));
}

}  // namespace
}  // namespace volley::test

// Mistakes in the keys of entities, classes, fields, buttons and weapons.
#include <gmock/gmock.h>

#include "tests/support/games.hpp"

namespace volley::test {
namespace {

TEST(WorldKeys, EachMistakeIsNamedWithItsLine) {
  const std::string game = R"(arena = { width = 500, height = 500 }
    player = { radius = 8, speed = 200, weapon = "gun" }
    weapons.gun = { bullet = "shot", shots_per_second = 1 }
    bullets.shot = { lifetime = 1, radius = 1, damage = 1 }
  )";
  const std::string weapon = "weapons.a = { bullet = 'shot', shots_per_second = 1, ";
  const std::string fields = "entities.a = { radius = 1, fields = { ";
  for (const auto& [line, key, words] : std::vector<std::array<std::string, 3>>{
           {"entities.a = { radius = 1, blokcs = 'bodies' }", "entities.a.blokcs",
            R"(did you mean "blocks"?)"},
           {"entities.a = { radius = 1, blocks = 'bullet' }", "entities.a.blocks", "bullets"},
           {"entities.a = { radius = 1, senses = 'pickups' }", "entities.a.senses", "players"},
           {"entities.a = { radius = 1, size = [2, 2] }", "entities.a.radius", "keep one"},
           {"entities.a = { size = 5 }", "entities.a.size", "cannot be 5"},
           {"entities.a = { radius = 1, team = 'red' }", "entities.a.team", "enemies"},
           {"entities.a = { radius = 1, data = 3 }", "entities.a.data", "table"},
           {fields + "b = { type = 'float' } } }", "entities.a.fields.b.type", "number"},
           {fields + "b = { type = 'number', default = 'x' } } }", "entities.a.fields.b.default",
            "number"},
           {fields + "b = { choices = ['x'], default = 'y' } } }", "entities.a.fields.b.default",
            "x"},
           {fields + "b = { default = 1, to = 'me' } } }", "entities.a.fields.b.to", "owner"},
           {fields + "b = 'number' } }", "entities.a.fields.b", "type = "},
           {fields + "b = [] } }", "entities.a.fields.b", "choices"},
           {"pickups.a.fields.b = { default = 1, to = 'owner' }", "pickups.a.fields.b",
            "has an owner"},
           {"players.a = { sped = 1 }", "players.a.sped", R"(did you mean "speed"?)"},
           {"players.a.drag = 2", "players.a.drag", "cannot be 2"},
           {"buttons = ['a', 'b', 'c', 'd', 'e', 'f']", "buttons", "5"},
           {weapon + "button = 'jump' }", "weapons.a.button", "alt_fire"},
           {weapon + "reload = 1 }", "weapons.a.reload", "magazine"},
           {weapon + "magazine = 0 }", "weapons.a.magazine", "cannot be 0"},
           {"bullets.a = { radius = 1, damage = 1, speed = 9, beam.length = 9 }", "bullets.a.speed",
            "leave this out"}}) {
    const std::string mistakes = mistakes_in(game + line);
    EXPECT_THAT(mistakes, testing::AllOf(testing::StartsWith("game.toml:5: " + key + ": "),
                                         testing::HasSubstr(words)));
    EXPECT_EQ(std::ranges::count(mistakes, '\n'), 0) << mistakes;
  }
}

}  // namespace
}  // namespace volley::test

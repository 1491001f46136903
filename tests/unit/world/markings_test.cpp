// Maps as people make them: their own markings, shapes, templates and objects.
#include "server/script/match.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {
namespace {

class Markings : public testing::Test {
 protected:
  /// A map of 4 x 4 tiles of 32. Tile 2 has the property `collides`, and tile 3 the class `half`.
  void use(const std::string& layers, const std::string& more = "") const {
    folder.put("map.tmx",
               R"(<map orientation="orthogonal" width="4" height="4" tilewidth="32" tileheight="32">
      <tileset firstgid="1" tilewidth="32" tileheight="32" tilecount="3">
      <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
      <tile id="2" type="half"/></tileset>)" +
                   layers + "</map>");
    folder.put("game.toml", R"(arena.map = "map.tmx"
      player = { radius = 8, speed = 200, weapon = "gun" }
      weapons.gun = { bullet = "shot", shots_per_second = 10 }
      bullets.shot = { speed = 600, lifetime = 2, radius = 1, damage = 1 }
    )" + more);
  }
  content::Game load(const std::string& layers, const std::string& more = "") {
    use(layers, more);
    return content::load_game(folder.path(), {});
  }

  static std::string tiles(const std::string& name, const std::string& top_row) {
    return "<layer name='" + name + "'><data encoding='csv'>" + top_row +
           ",0,0,0,0,0,0,0,0,0,0,0,0</data></layer>";
  }
  static std::string objects(const std::string& name, const std::string& all) {
    return "<objectgroup name='" + name + "'>" + all + "</objectgroup>";
  }
  static std::vector<Box> walls_of(const content::Game& game) {
    return {game.arena.walls().begin(), game.arena.walls().end()};
  }

  TemporaryFolder folder;
};

TEST_F(Markings, TheUsualOnesNeedNoSetting) {
  const std::string row = " x='0' y='0' width='128' height='32'/>";
  for (const std::string& layers :
       {tiles("collisions", "1,1,1,1"), tiles("Level Collision 2", "1,1,1,1"),
        tiles("Wall", "1,1,1,1"), tiles("Ground", "2,2,2,2"),
        objects("Things", "<object name='wall'" + row),
        objects("Things", "<object type='Collision'" + row),
        objects("Collisions", "<object" + row)}) {
    const content::Game game = load(tiles("no collision", "1,0,0,0") + layers);
    EXPECT_THAT(walls_of(game), ElementsAre(wall(0, 0, 128, 32))) << layers;
    EXPECT_THAT(game.warnings, IsEmpty()) << layers;
  }
}

TEST_F(Markings, TheUsualSpawnPointsCountUnlessTheMapHasOurs) {
  for (const std::string mark : {"name='player'", "name='Spawn Point'", "type='start'"}) {
    const std::string usual = "<object " + mark + " x='64' y='96'/>";
    EXPECT_EQ(load(objects("Things", usual)).player_places.at(0).area.low, Vec::units(64, 96))
        << mark;
    const content::Game both =
        load(objects("Things", usual + "<object type='player' x='20' y='20'/>"));
    ASSERT_EQ(both.player_places.size(), 1U);
    EXPECT_EQ(both.player_places[0].area.low, Vec::units(20, 20));
  }
}

TEST_F(Markings, WhereTwoDisagreeTheFirstReleasesWallsStayAndALineChooses) {
  const std::string layers = tiles("walls", "1,1,0,0") + tiles("collisions", "0,1,3,1");
  const content::Game game = load(layers);
  EXPECT_THAT(walls_of(game), ElementsAre(wall(0, 0, 64, 32)));
  EXPECT_THAT(game.warnings,
              ElementsAre(testing::AllOf(HasSubstr(R"(arena.walls = ["layer:walls"])"),
                                         HasSubstr(R"(arena.walls = ["layer:collisions"])"))));

  const content::Game chosen =
      load(layers, "arena.walls = ['layer:collisions']\narena.low_walls = 'class:half'");
  EXPECT_THAT(walls_of(chosen), ElementsAre(wall(32, 0, 64, 32), wall(96, 0, 128, 32)));
  EXPECT_TRUE(std::ranges::equal(chosen.arena.low_walls(), std::array{wall(64, 0, 96, 32)}));
  EXPECT_THAT(chosen.warnings, IsEmpty());
}

TEST_F(Markings, SelectorCanBeKeptToOneLayer) {
  const std::string layers = tiles("Ground", "2,0,0,0") + tiles("Rock & Roll", "0,1,2,0");
  EXPECT_THAT(walls_of(load(layers, "arena.walls = 'layer:Rock & Roll & property:collides'")),
              ElementsAre(wall(64, 0, 96, 32)));
  use(layers, "arena.walls = 'layer:Rock & property:collides'");
  EXPECT_THAT(mistakes_in(folder), HasSubstr(R"("layer:Rock" matches nothing)"));
}

TEST_F(Markings, MapWithNoWallsIsWarnedOfWithItsLayers) {
  EXPECT_THAT(load(tiles("Trees", "1,1,1,1") + objects("Props", "")).warnings,
              ElementsAre(testing::AllOf(HasSubstr("Trees"), HasSubstr("Props"))));
  EXPECT_THAT(load(tiles("Trees", "1,1,1,1"), "arena.walls = []").warnings, IsEmpty());
}

TEST_F(Markings, SelectorThatMatchesNothingIsAMistake) {
  for (const std::string key : {"walls", "low_walls", "spawns"}) {
    use(tiles("Trees", "1,1,1,1"), "arena." + key + " = 'layer:Tress'");
    EXPECT_THAT(mistakes_in(folder),
                testing::AllOf(HasSubstr("game.toml:5: arena." + key), HasSubstr("layer:Trees")));
  }
  use(tiles("Trees", "1,1,1,1"), "arena.walls = 'Trees'");
  EXPECT_THAT(mistakes_in(folder), HasSubstr("layer:"));
}

TEST_F(Markings, LowWallStopsABodyAndNoBullet) {
  Scene scene(load(objects("Water", "<object x='64' y='0' width='16' height='128'/>"),
                   "arena.low_walls = 'layer:Water'"));
  scene.join(0, Vec::units(20, 64));
  const sim::BulletRef bullet = scene.fire(0, 0);
  scene.run(8);
  EXPECT_EQ(scene.position(bullet), Vec::units(100, 64));
  scene.act(0, {.throttle = 255});
  scene.run(30);
  EXPECT_EQ(scene.avatar(0).position(), Vec::units(56, 64));
}

TEST_F(Markings, AnyShapeBecomesWallsToTheNearestCell) {
  struct Case {
    std::string object;
    std::function<double(double, double)> outside_by;  // Negative inside.
  };
  for (const auto& [object, outside_by] : std::vector<Case>{
           {"x='24' y='24' width='80' height='80'><ellipse/>",
            [](double x, double y) { return std::hypot(x - 64, y - 64) - 40; }},
           {"x='0' y='0'><polygon points='0,0 128,0 0,128'/>",
            [](double x, double y) { return (x + y - 128) / std::numbers::sqrt2; }},
           {"x='64' y='14' width='70.71' height='70.71' rotation='45'>", [](double x, double y) {
              return (std::abs(x - 64) + std::abs(y - 64) - 50) / std::numbers::sqrt2;
            }}}) {
    const content::Game game = load(objects("walls", "<object " + object + "</object>"));
    for (int at = 0; at < 128 * 128; ++at) {
      const int x = at % 128;
      const int y = at / 128;
      if (std::abs(outside_by(x, y)) < 12) continue;
      ASSERT_EQ(game.arena.is_open(Vec::units(x, y)), outside_by(x, y) > 0)
          << object << x << " " << y;
    }
  }
}

TEST_F(Markings, PolylineIsAWallThatNothingPasses) {
  const content::Game game =
      load(objects("walls", "<object x='0' y='0'><polyline points='0,128 50,40 128,0'/></object>"));
  for (int along = 30; along < 128; ++along) {
    EXPECT_FALSE(game.arena.can_see(Vec::units(2, 2), Vec::units(along, 127)));
    EXPECT_TRUE(game.arena.can_see(Vec::units(100, 100), Vec::units(along, 127)));
  }
}

TEST_F(Markings, ObjectSetsItsEntitysTeamAndIsWarnedOfIfItHasAnotherSize) {
  const std::string door =
      R"(<object type="door" x="10" y="10" width="96" height="16"><properties><property name="team" value="red"/></properties></object>)";
  const std::string more =
      "room.teams = ['red']\nentities.door = { size = [16, 96], blocks = 'bullets' }";
  Scene scene(load(objects("Things", door), "arena.walls = []\n" + more));
  EXPECT_THAT(scene.game.warnings,
              ElementsAre(HasSubstr("it is drawn 96 x 16, but each door is 16 x 96")));
  scene.run();
  EXPECT_EQ(pool_of(scene.world, "door")[0].allegiance(), Allegiance::of_team(0));
  use(objects("Things", replaced(door, "red", "rad")), more);
  EXPECT_THAT(mistakes_in(folder), HasSubstr(R"(did you mean "red"?)"));
}

TEST_F(Markings, ObjectOfAKindsClassPlacesOneWithItsTemplateFieldsAndProperties) {
  folder.put("chest.tx", R"(<template><object type="Chest" width="20" height="10"><properties>
    <property name="gold" type="int" value="5"/><property name="label" value="plain"/></properties></object></template>)");
  folder.put("chest.lua",
             "return { properties = { gold = 0 }, on_spawn = function(self) print(self.x, self.y, "
             "self.gold, self.label, self:get_object().id) end }");
  folder.put("rules.lua", R"(events.on("start", function()
      for _, zone in ipairs(world.objects({ class = "zone" })) do print(zone.name, zone.x, zone.width, zone.properties.depth) end
    end))");
  const std::string more =
      "scripts.rules = 'rules.lua'\nentities.chest = { radius = 4, script = 'chest.lua', "
      "fields.label = '' }";
  const std::string all = R"(<object id="7" template="chest.tx" x="30" y="40"/>
    <object id="8" template="chest.tx" x="70" y="40"><properties><property name="label" value="rich"/></properties></object>
    <object name="pond" type="zone" x="10" y="10" width="30" height="30"><properties><property name="depth" type="float" value="1.5"/></properties></object>)";
  script::Match match(std::make_shared<content::Game>(load(objects("Things", all), more)), 1, {});
  match.step({});
  EXPECT_THAT(match.output().printed,
              ElementsAre("40.0 45.0 5 plain 7", "80.0 45.0 5 rich 8", "pond 25.0 30.0 1.5"));

  use(objects("Things", replaced(all, R"(value="rich")", R"(type="bool" value="true")")), more);
  EXPECT_THAT(mistakes_in(folder),
              testing::AllOf(HasSubstr("map.tmx:5: object 8"), HasSubstr("label")));
}

}  // namespace
}  // namespace volley::test

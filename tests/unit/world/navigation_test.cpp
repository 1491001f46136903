// Finding the way, and keeping apart.
#include "server/content/game_folder.hpp"
#include "tests/support/range.hpp"

namespace volley::test {
namespace {

// A player in the left half of the arena, and a wall down the middle with those gaps.
class Paths : public testing::Test {
 protected:
  Scene& load(const std::vector<std::pair<int, int>>& walls) {
    std::string map =
        "<map orientation='orthogonal' width='32' height='32' tilewidth='32' "
        "tileheight='32'><objectgroup name='walls'>";
    for (const auto& [top, bottom] : walls)
      map += "<object x='480' width='32' y='" + std::to_string(top) + "' height='" +
             std::to_string(bottom - top) + "'/>";
    const TemporaryFolder folder;
    folder.put("map.tmx", map + "</objectgroup></map>");
    Scene& scene = scene_.emplace(content::load_game(folder.write("game.toml", R"(
      arena.map = "map.tmx"
      player = { radius = 16, speed = 240, weapon = "gun" }
      weapons.gun = { bullet = "shot", shots_per_second = 1 }
      bullets.shot = { lifetime = 1, radius = 1, damage = 1 }
      enemies.dull = { radius = 10, health = 1, speed = 300 }
      enemies.small = { radius = 10, health = 1, speed = 300, pathfind = true }
      enemies.large = { radius = 40, health = 1, speed = 300, pathfind = true }
      entities.door = { size = [32, 96], blocks = "bodies" })"),
                                                     {}));
    scene.join(0, goal);
    return scene;
  }

  /// Returns where it crossed the wall, or nullopt if it has not reached the player in ten seconds.
  std::optional<double> crossing_of(const sim::EntityRef& enemy) {
    Scene& scene = scene_.value();
    std::optional<double> crossing;
    for (int tick = 0; tick < 600; ++tick) {
      scene.run();
      const Vec position = scene.entity(enemy).position();
      if (!crossing && position.x < Fixed::units(496)) crossing = position.y.to_double();
      if (distance(position, goal) < 60) return crossing;
    }
    return std::nullopt;
  }

  static constexpr Vec goal = Vec::units(300, 200);
  static constexpr Vec start = Vec::units(700, 200);

 private:
  std::optional<Scene> scene_;
};

using testing::DoubleNear;
using testing::Optional;

TEST_F(Paths, OnlyAPathfinderGetsRoundAWall) {
  Scene& scene = load({{0, 800}});
  EXPECT_EQ(crossing_of(scene.spawn(start, "dull")), std::nullopt);
  EXPECT_THAT(crossing_of(scene.spawn(start, "small")), Optional(testing::Gt(800)));
}

TEST_F(Paths, EachTakesTheNearestGapThatItFits) {
  Scene& scene = load({{0, 384}, {416, 800}});
  EXPECT_THAT(crossing_of(scene.spawn(start, "small")), Optional(DoubleNear(400, 6)));
  EXPECT_THAT(crossing_of(scene.spawn(start, "large")), Optional(testing::Ge(840)));
}

TEST_F(Paths, FollowADoorAsItClosesAndOpens) {
  Scene& scene = load({{0, 352}, {448, 800}});
  const sim::EntityRef door = scene.spawn(Vec::units(496, 400), "door");
  EXPECT_THAT(crossing_of(scene.spawn(start, "small")), Optional(testing::Gt(800)));
  sim::release_entity(scene.world, door);
  EXPECT_THAT(crossing_of(scene.spawn(start, "small")), Optional(DoubleNear(400, 38)));
}

TEST_F(Paths, CrowdKeepsApart) {
  for (const char* kind : {"dull", "small"}) {
    Scene& scene = load({});
    place(scene.world, 0, Vec::units(512, 512));
    for (int at = 0; at < 200; ++at)
      scene.spawn(
          Vec::units(512, 512) + polar(Fixed::units(300 + at % 5 * 40), Angle::degrees(at * 7)),
          kind);
    scene.run(900);
    std::vector<double> distances;
    pool_of(scene.world, kind).for_each([&](sim::Entity enemy) {
      distances.push_back(distance(enemy.position(), Vec::units(512, 512)));
    });
    std::ranges::sort(distances);
    // Discs that covered the ground exactly once would reach to 100 and to 141.
    EXPECT_GT(distances[100], 75) << kind;
    EXPECT_GT(distances[199], 110) << kind;
    EXPECT_LT(distances[199], 260) << kind;
    EXPECT_LT(distances[0], 26) << kind;
  }
}

}  // namespace
}  // namespace volley::test

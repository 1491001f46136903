#include "protocol/motion/open_place.hpp"

#include <gtest/gtest.h>

#include "server/sim/random.hpp"
#include "tests/support/games.hpp"

namespace volley::test {
namespace {

constexpr int open_place_side = 200;

double nearest_by_trying_every_unit(const Arena& arena, Vec wanted, Fixed radius) {
  double least = 1e9;
  for (int x = 0; x <= open_place_side; ++x) {
    for (int y = 0; y <= open_place_side; ++y) {
      const Vec place = Vec::units(x, y);
      if (distance(place, wanted) < least && arena.is_open(arena.footprint(place, radius)))
        least = distance(place, wanted);
    }
  }
  return least;
}

TEST(OpenPlace, IsOpenAndAsNearAsAnyAmongRandomWalls) {
  sim::Random random{1};
  int moved = 0;
  for (int round = 0; round < 100; ++round) {
    std::vector<Box> walls;
    for (int count = 0; count < 12; ++count) {
      const int left = random.between(0, open_place_side - 60);
      const int top = random.between(0, open_place_side - 60);
      walls.push_back(wall(left, top, left + random.between(1, 60), top + random.between(1, 60)));
    }
    const Arena arena(Vec::units(open_place_side, open_place_side), walls);
    // No gap between walls is exactly as wide as such a body.
    const Fixed radius = Fixed::units(random.between(1, 40) * 2 + 1) / 8;
    const Vec wanted = Vec::units(random.between(20, 180), random.between(20, 180));

    const Vec found = nearest_open_place(Obstacles(arena), wanted, radius).value();
    ASSERT_TRUE(arena.is_open(arena.footprint(found, radius)));
    ASSERT_LE(distance(found, wanted), nearest_by_trying_every_unit(arena, wanted, radius) + 0.25);
    moved += found != wanted ? 1 : 0;
  }
  EXPECT_GT(moved, 30);
}

TEST(OpenPlace, ThereIsNoneForABodyThatFitsNowhere) {
  const Arena arena(Vec::units(100, 100), {wall(0, 0, 100, 90)});
  EXPECT_EQ(nearest_open_place(Obstacles(arena), Vec::units(50, 50), Fixed::units(6)),
            std::nullopt);
  EXPECT_NEAR(nearest_open_place(Obstacles(arena), Vec::units(50, 50), Fixed::units(4))
                  .value()
                  .y.to_double(),
              94, 0.2);
}

}  // namespace
}  // namespace volley::test

#include <cmath>
#include <numbers>

#include <gtest/gtest.h>

#include "protocol/motion/trajectory.hpp"
#include "protocol/motion/trigger.hpp"
#include "protocol/motion/walk.hpp"

namespace volley {
namespace {

TEST(Angle, EveryDirectionIsWithinRoundingOfTheRealOne) {
  double worst = 0;
  for (std::int32_t raw = 0; raw < Angle::full_turn; ++raw) {
    const Vec vec = polar(max_speed, {static_cast<std::uint16_t>(raw)});
    const double radians = 2 * std::numbers::pi * raw / Angle::full_turn;
    worst = std::max({worst, std::abs(vec.x.raw - max_speed.raw * std::cos(radians)),
                      std::abs(vec.y.raw - max_speed.raw * std::sin(radians))});
  }
  EXPECT_LT(worst, 0.6);
}

TEST(Angle, AxesAreExact) {
  const Fixed length = Fixed::units(10);
  EXPECT_EQ(polar(length, Angle::degrees(0)), Vec::units(10, 0));
  EXPECT_EQ(polar(length, Angle::degrees(90)), Vec::units(0, 10));
  EXPECT_EQ(polar(length, Angle::degrees(180)), Vec::units(-10, 0));
  EXPECT_EQ(polar(length, Angle::degrees(-90)), Vec::units(0, -10));
}

TEST(Serial, OrderHoldsAcrossTheWrap) {
  const Tick before{UINT32_MAX - 1};
  EXPECT_LT(before, before + 5);
  EXPECT_EQ((before + 5).value, 3U);
  EXPECT_EQ(before - (before + 5), -5);
}

TEST(Arena, SixteenBitsNameEveryLatticePointOfAnySize) {
  for (const std::int32_t side : {64, 8192, 8193, Arena::max_side_units}) {
    const Arena arena(Vec::units(side, 64));
    const Vec corner = arena.snap(arena.size());
    EXPECT_LT(corner.x, arena.size().x);
    EXPECT_LE(corner.x.raw >> arena.lattice_shift(), UINT16_MAX);
    EXPECT_EQ(arena.snap(Vec::units(-5, -5)), Vec{});
  }
  EXPECT_EQ(1 << Arena(Vec::units(8192, 8192)).lattice_shift(), Fixed::one / 8);
}

TEST(Trajectory, EndsAtExpiryOrWithTheMoveThatLeavesTheArena) {
  const Arena arena(Vec::units(2000, 2000));
  const auto path = [&](Vec origin, int degrees) {
    return trajectory_of({.tick = {7}, .origin = origin, .angle = Angle::degrees(degrees)},
                         {.speed = Fixed::units(10), .lifetime_ticks = 120}, arena);
  };
  EXPECT_EQ(path({}, 0).position_at({17}), Vec::units(100, 0));
  EXPECT_EQ(path({}, 0).end, Tick{127});
  EXPECT_EQ(path(Vec::units(1970, 5), 0).end, Tick{10});
  EXPECT_EQ(path(Vec::units(5, 30), 270).end, Tick{11});
}

TEST(Walk, SpeedIsExactOverTimeThoughPositionsAreSnapped) {
  const Arena arena(Vec::units(4096, 4096));
  const Build build{.radius = Fixed::units(16), .speed = Fixed::units(200) / 60};
  Body body{.position = Vec::units(100, 100)};
  for (int tick = 0; tick < 600; ++tick) {
    body = walk(body, {.throttle = Intent::full_throttle}, build, arena);
    ASSERT_EQ(body.position, arena.snap(body.position));
  }
  EXPECT_NEAR(body.position.x.to_double(), 2100, 0.15);
}

TEST(Walk, SlidesAlongTheEdge) {
  const Body body =
      walk({.position = Vec::units(16, 100)},
           {.heading = Angle::degrees(135), .throttle = Intent::full_throttle},
           {.radius = Fixed::units(16), .speed = Fixed::units(10)}, Arena(Vec::units(512, 512)));
  EXPECT_EQ(body.position.x, Fixed::units(16));
  EXPECT_NEAR(body.step.y.to_double(), 7.07, 0.1);
}

TEST(Trigger, RateIsExactBelowAndAboveTheTickRate) {
  for (const int per_second : {1, 7, 40, 60, 61, 250, 1000}) {
    Trigger trigger;
    int shots = 0;
    for (int tick = 0; tick < 60 * 100; ++tick) shots += trigger.advance({per_second, 60}, true);
    EXPECT_EQ(shots, per_second * 100);
  }
}

TEST(Trigger, FiresAtOnceButGainsNothingFromRestingOrTapping) {
  const FireRate rate{.shots = 1, .ticks = 10};
  Trigger trigger;
  for (int tick = 0; tick < 100; ++tick) trigger.advance(rate, false);
  EXPECT_EQ(trigger.advance(rate, true), 1);

  int shots = 1;
  for (int tick = 1; tick < 100; ++tick) shots += trigger.advance(rate, tick % 2 == 0);
  EXPECT_EQ(shots, 10);
}

}  // namespace
}  // namespace volley

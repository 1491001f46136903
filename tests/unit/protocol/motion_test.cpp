#include <cmath>
#include <numbers>

#include <gtest/gtest.h>

#include "protocol/motion/fan.hpp"
#include "protocol/motion/limits.hpp"
#include "protocol/motion/serial.hpp"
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

TEST(Angle, DirectionOfAVectorIsTheOneItWasMadeWith) {
  for (std::int32_t raw = 0; raw < Angle::full_turn; ++raw) {
    const Angle angle = Angle::wrapped(raw);
    ASSERT_EQ(direction_of(polar(Fixed::units(1000), angle)), angle);
  }
}

TEST(Fan, SpreadIsCentredOnTheAimAndARingLeavesNoGap) {
  const Fan spread = Fan::around(Angle::degrees(0), Angle::full_turn / 4, 3);
  EXPECT_EQ(spread.angle_of(0), Angle::degrees(-45));
  EXPECT_EQ(spread.angle_of(1), Angle::degrees(0));
  EXPECT_EQ(spread.angle_of(2), Angle::degrees(45));
  const Fan ring = Fan::around(Angle::degrees(90), Angle::full_turn, 255);
  for (std::uint8_t pellet = 0; pellet < 255; ++pellet) {
    ASSERT_NEAR((ring.angle_of(pellet) - Angle::degrees(90)).raw, pellet * 65536.0 / 255, 2);
  }
}

TEST(Fan, JitterFillsItsBoundsOnBothSides) {
  std::int32_t least = 0;
  std::int32_t most = 0;
  for (std::uint8_t seed = 0; seed < 255; ++seed) {
    const std::int32_t stray = Fan{.jitter = 10, .seed = seed}.angle_of(0).as_turn();
    least = std::min(least, stray);
    most = std::max(most, stray);
  }
  EXPECT_TRUE(least >= -640 && least < -600) << least;
  EXPECT_TRUE(most <= 640 && most > 600) << most;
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

TEST(Walk, SpeedIsExactOverTimeThoughPositionsAreSnapped) {
  const Arena arena(Vec::units(4096, 4096));
  Body body{.position = Vec::units(100, 100)};
  for (int tick = 0; tick < 600; ++tick) {
    body = walk(body, polar(Fixed::units(200) / 60, {}), Fixed::units(16), {}, Obstacles(arena));
    ASSERT_EQ(body.position, arena.snap(body.position));
  }
  EXPECT_NEAR(body.position.x.to_double(), 2100, 0.15);
}

TEST(Walk, SlidesAlongTheEdge) {
  const Body body =
      walk({.position = Vec::units(16, 100)}, polar(Fixed::units(10), Angle::degrees(135)),
           Fixed::units(16), {}, Obstacles(Arena(Vec::units(512, 512))));
  EXPECT_EQ(body.position.x, Fixed::units(16));
  EXPECT_NEAR(body.step.y.to_double(), 7.07, 0.1);
}

TEST(Trigger, RateIsExactBelowAndAboveTheTickRate) {
  for (const int per_second : {1, 7, 40, 60, 61, 250, 1000}) {
    Trigger trigger;
    int shots = 0;
    for (int tick = 0; tick < 60 * 100; ++tick) shots += trigger.advance({per_second, 60}, INT_MAX);
    EXPECT_EQ(shots, per_second * 100);
  }
}

TEST(Trigger, FiresAtOnceButGainsNothingFromRestingOrTapping) {
  const FireRate rate{.shots = 1, .ticks = 10};
  Trigger trigger;
  for (int tick = 0; tick < 100; ++tick) trigger.advance(rate, 0);
  EXPECT_EQ(trigger.advance(rate, INT_MAX), 1);

  int shots = 1;
  for (int tick = 1; tick < 100; ++tick)
    shots += trigger.advance(rate, tick % 2 == 0 ? INT_MAX : 0);
  EXPECT_EQ(shots, 10);
}

}  // namespace
}  // namespace volley

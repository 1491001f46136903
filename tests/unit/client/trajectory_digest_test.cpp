// Every platform must give these bits, or its players would see bullets that the server does not
// have.

#include <gtest/gtest.h>

#include "protocol/motion/trajectory.hpp"
#include "server/sim/random.hpp"

namespace volley {
namespace {

Motion random_motion(sim::Random& random, std::int32_t from_age) {
  constexpr std::array movements{Movement::straight, Movement::accelerate, Movement::wave,
                                 Movement::lob, Movement::curve};
  Motion motion{.movement = movements.at(random.between(0, movements.size() - 1)),
                .from_age = from_age,
                .speed = {random.between(Fixed::one, 20 * Fixed::one)},
                .radius = Fixed::units(4),
                .bounces = static_cast<std::uint8_t>(random.between(0, 3)),
                .final_speed = {random.between(0, 20 * Fixed::one)},
                .period_ticks = random.between(8, 90),
                .extent = Fixed::units(random.between(1, 40))};
  if (motion.movement == Movement::curve) motion.turn = {random.between(-200000, 200000)};
  return motion;
}

TEST(TrajectoryDigest, TwoThousandFlightsAmongWallsHaveTheSameBitsEverywhere) {
  const Arena arena(Vec::units(2048, 2048), {{Vec::units(300, 200), Vec::units(420, 1500)},
                                             {Vec::units(900, 1400), Vec::units(1800, 1450)}});
  sim::Random random;
  std::uint64_t digest = 0;
  int points = 0;
  for (int flight = 0; flight < 2000; ++flight) {
    const Ballistics ballistics{{random_motion(random, 0), random_motion(random, 70)}, 240};
    const Trajectory trajectory(ballistics, arena);
    const Launch launch{.origin = {Fixed::units(random.between(500, 1900)),
                                   Fixed::units(random.between(100, 1300))},
                        .angle = Angle::wrapped(random.between(0, Angle::full_turn))};
    for (std::optional course = trajectory.first_course(launch); course;) {
      const Leg leg = trajectory.begin(*course);
      for (Tick tick = course->tick; leg.end - tick >= 0; tick = tick + 1, ++points) {
        const Vec at = trajectory.position_at(leg, tick);
        for (const std::int32_t part : {at.x.raw, at.y.raw, trajectory.height_at(leg, tick).raw,
                                        trajectory.angle_at(leg, tick).as_turn()})
          digest = mix(digest + 1) ^ static_cast<std::uint32_t>(part);
      }
      course = trajectory.after(leg);
    }
  }
  EXPECT_GT(points, 200000);
  EXPECT_EQ(digest, 325672870835409990U);
}

}  // namespace
}  // namespace volley

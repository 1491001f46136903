#include "protocol/motion/angle.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace volley {
namespace {

constexpr int ratio_bits = 30;
constexpr std::int64_t ratio_one = std::int64_t{1} << ratio_bits;
constexpr std::int32_t quarter_turn = Angle::full_turn / 4;

// Least-error polynomial fits on [0, 1] of sin(x * pi / 2) and arctan(x) * 2 / pi: odd powers only,
// highest first, times 2^30. A lookup table would drop out of the cache between ticks.
constexpr auto sine_series =
    std::to_array<std::int64_t>({161'942, -5'016'767, 85'564'854, -693'597'876, 1'686'629'674});
constexpr auto arctangent_series =
    std::to_array<std::int64_t>({14'242'151, -58'193'963, 123'138'132, -225'781'269, 683'473'678});

template <std::size_t terms>
std::int64_t evaluate(const std::array<std::int64_t, terms>& series, std::int64_t x) {
  const std::int64_t x_squared = x * x >> ratio_bits;
  std::int64_t sum = 0;
  for (const std::int64_t coefficient : series) sum = coefficient + (sum * x_squared >> ratio_bits);
  return sum * x >> ratio_bits;
}

std::int32_t times_ratio(std::int32_t value, std::int64_t ratio) {
  return static_cast<std::int32_t>((value * ratio + ratio_one / 2) >> ratio_bits);
}

// Returns the angle in the first quadrant whose sine has the same magnitude.
std::int32_t folded(Angle angle) {
  const std::int32_t in_half = angle.raw % Angle::half_turn;
  return std::min(in_half, Angle::half_turn - in_half);
}

std::int32_t times_sine_of_folded(Fixed length, std::int32_t angle) {
  return times_ratio(length.raw, evaluate(sine_series, angle * (ratio_one / quarter_turn)));
}

}  // namespace

Fixed times_sine(Fixed length, Angle angle) {
  const std::int32_t size = times_sine_of_folded(length, folded(angle));
  return {angle.raw < Angle::half_turn ? size : -size};
}

std::int64_t fine_sine(std::uint32_t angle) {
  constexpr std::uint32_t half_turn = 2 * ratio_one;
  const std::uint32_t in_half = angle % half_turn;
  const std::int64_t size = evaluate(sine_series, std::min(in_half, half_turn - in_half));
  return angle < half_turn ? size : -size;
}

Vec polar(Fixed length, Angle direction) {
  const std::int32_t x = times_sine_of_folded(length, quarter_turn - folded(direction));
  const std::int32_t y = times_sine_of_folded(length, folded(direction));
  return {{(direction + Angle{quarter_turn}).raw < Angle::half_turn ? x : -x},
          {direction.raw < Angle::half_turn ? y : -y}};
}

Angle direction_of(Vec vec) {
  const std::int64_t x = std::abs(vec.x.raw);
  const std::int64_t y = std::abs(vec.y.raw);
  const std::int64_t slope = (std::min(x, y) << ratio_bits) / std::max({x, y, std::int64_t{1}});
  std::int32_t angle = times_ratio(quarter_turn, evaluate(arctangent_series, slope));
  if (y > x) angle = quarter_turn - angle;
  if (vec.x.raw < 0) angle = Angle::half_turn - angle;
  return Angle::wrapped(vec.y.raw < 0 ? -angle : angle);
}

}  // namespace volley

#include "protocol/motion/angle.hpp"

namespace volley {
namespace {

constexpr int ratio_bits = 30;
constexpr std::int64_t ratio_one = std::int64_t{1} << ratio_bits;
constexpr std::int64_t half_pi = 1'686'629'713;  // Times 2^30.
constexpr std::int32_t quarter_turn = Angle::full_turn / 4;

// Taylor's series to x^13 in Horner's form. It needs no table, which a paced tick would find cold.
std::int64_t first_quadrant_sine(std::int32_t angle) {
  const std::int64_t x = half_pi * angle / quarter_turn;
  const std::int64_t x_squared = x * x >> ratio_bits;
  std::int64_t sum = ratio_one;
  for (std::int64_t power = 13; power > 1; power -= 2) {
    sum = ratio_one - (x_squared * sum >> ratio_bits) / (power * (power - 1));
  }
  return x * sum >> ratio_bits;
}

Fixed times_sine(Fixed length, Angle angle) {
  const std::int32_t in_half = angle.raw % (2 * quarter_turn);
  const std::int32_t folded = in_half <= quarter_turn ? in_half : 2 * quarter_turn - in_half;
  const auto size = static_cast<std::int32_t>(
      (length.raw * first_quadrant_sine(folded) + ratio_one / 2) >> ratio_bits);
  return {angle.raw < 2 * quarter_turn ? size : -size};
}

}  // namespace

Vec polar(Fixed length, Angle direction) {
  return {times_sine(length, direction + Angle{quarter_turn}), times_sine(length, direction)};
}

}  // namespace volley

#include "server/script/exact_math.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace volley::script::exact {
namespace {

using std::numbers::ln2;
using std::numbers::pi;

// The sine of `x` and this many right angles.
double turned_sine(double x, int right_angles) {
  if (!std::isfinite(x)) return NAN;
  int quadrant = 0;
  const double rest = std::remquo(x, pi / 2, &quadrant);
  quadrant += right_angles;
  const bool is_cosine = (quadrant & 1) != 0;
  double sum = 1;
  for (int power = is_cosine ? 18 : 19; power > 1; power -= 2)
    sum = 1 - sum * rest * rest / (power * (power - 1));
  if (!is_cosine) sum *= rest;
  return (quadrant & 2) != 0 ? -sum : sum;
}

// x + s x^3/3 + x^5/5 + s x^7/7 ..., for x within 0.2 of 0.
double odd_series(double x, double sign) {
  double sum = 0;
  for (int power = 25; power > 0; power -= 2) sum = 1.0 / power + sum * sign * x * x;
  return sum * x;
}

// For 0 to 1. Halving the angle twice brings it within the series' reach.
double small_atan(double x) {
  if (x == 1) return pi / 4;
  for (int halving = 0; halving < 2; ++halving) x /= 1 + std::sqrt(1 + x * x);
  return 4 * odd_series(x, -1);
}

}  // namespace

double sin(double x) { return turned_sine(x, 0); }
double cos(double x) { return turned_sine(x, 1); }

double atan2(double y, double x) {
  const double rise = std::abs(y);
  const double run = std::abs(x);
  double angle = 0;
  if (rise != 0) angle = rise <= run ? small_atan(rise / run) : pi / 2 - small_atan(run / rise);
  return std::copysign(std::signbit(x) ? pi - angle : angle, y);
}

double exp(double x) {
  if (std::isnan(x)) return x;
  x = std::clamp(x, -800.0, 800.0);
  const double rest = std::remainder(x, ln2);
  double sum = 1;
  for (int power = 16; power > 0; --power) sum = 1 + sum * rest / power;
  return std::ldexp(sum, static_cast<int>(std::round((x - rest) / ln2)));
}

double log(double x) {
  if (x <= 0 || !std::isfinite(x)) return std::log(x);
  int exponent = 0;
  std::frexp(x / std::numbers::sqrt2, &exponent);
  const double near_one = std::ldexp(x, -exponent);
  return exponent * ln2 + 2 * odd_series((near_one - 1) / (near_one + 1), 1);
}

}  // namespace volley::script::exact

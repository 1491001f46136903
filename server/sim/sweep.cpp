#include "server/sim/sweep.hpp"

#include <algorithm>
#include <cmath>

namespace volley::sim {
namespace {

__extension__ using Wide = __int128;

std::int64_t dot(Vec a, Vec b) {
  return std::int64_t{a.x.raw} * b.x.raw + std::int64_t{a.y.raw} * b.y.raw;
}

// Floating point only guesses; the loops make the result exact on every machine.
std::int64_t square_root(Wide square) {
  auto root = static_cast<std::int64_t>(std::sqrt(static_cast<double>(square)));
  while (Wide{root} * root > square) --root;
  while (Wide{root + 1} * (root + 1) <= square) ++root;
  return root;
}

}  // namespace

// Solves |offset + t * motion| = reach for the smaller t.
std::optional<Moment> first_touch(Vec offset, Vec motion, Fixed reach) {
  const std::int64_t excess = dot(offset, offset) - std::int64_t{reach.raw} * reach.raw;
  if (excess <= 0) return 0;
  const std::int64_t closing = -dot(offset, motion);
  if (closing <= 0) return std::nullopt;

  const std::int64_t speed_squared = dot(motion, motion);
  const bool still_closing_at_end = closing > speed_squared;
  if (still_closing_at_end && excess - 2 * closing + speed_squared > 0) return std::nullopt;
  const Wide discriminant = Wide{closing} * closing - Wide{speed_squared} * excess;
  if (discriminant < 0) return std::nullopt;

  const Wide moment = Wide{closing - square_root(discriminant)} * whole_tick / speed_squared;
  return static_cast<Moment>(std::min<Wide>(moment, whole_tick));
}

}  // namespace volley::sim

#include "server/sim/collision/sweep.hpp"

#include "protocol/motion/ray.hpp"

namespace volley::sim {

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

// The circle counts as its square, as a body does to a wall.
std::optional<Moment> first_touch(Vec offset, Vec motion, Fixed radius, Vec half) {
  const auto entry = entry_into(Box::around(Vec{} - half, half, radius), offset, motion);
  return entry ? std::optional(entry->moment()) : std::nullopt;
}

bool touches(const Sector& sector, Vec point, Fixed reach) {
  if (!is_within(point, sector.outer + reach)) return false;
  if (sector.inner > reach && dot(point, point) < squared(sector.inner - reach)) return false;
  if ((direction_of(point) - sector.first).raw <= sector.arc.raw) return true;

  const auto touches_side = [&](Angle side) {
    const Vec start = polar(sector.inner, side);
    return first_touch(start - point, polar(sector.outer, side) - start, reach).has_value();
  };
  return touches_side(sector.first) || touches_side(sector.first + sector.arc);
}

}  // namespace volley::sim

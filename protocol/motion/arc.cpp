#include "protocol/motion/arc.hpp"

#include <algorithm>
#include <cstdlib>

namespace volley {

// A side's distance from the circle grows with the speed, the turn and the square of its ticks.
std::int32_t Arc::side_ticks() const {
  constexpr std::int64_t most_bulge = std::int64_t{1} << 35;
  const std::int64_t bulge = std::int64_t{speed.raw} * std::abs(turn.raw);
  std::int32_t ticks = 16;
  while (ticks > 1 && bulge * ticks * ticks > most_bulge) ticks /= 2;
  return ticks;
}

// By the chord from the start, since the centre of a gentle turn is too far away to compute with.
Vec Arc::on_circle(std::int32_t ticks) const {
  constexpr int sine_bits = 30;
  constexpr std::uint32_t right_angle = 1U << 30;
  constexpr std::int64_t longest = 1 << 29;
  // Half of a TurnRate's unit, in 2^39ths of a radian.
  constexpr std::int64_t half_unit = 102'944;
  const auto half_turned = static_cast<std::uint32_t>(std::int64_t{turn.raw} * ticks * 128);
  const std::int64_t chord = std::clamp(
      speed.raw * fine_sine(half_turned) * 512 / (turn.raw * half_unit), -longest, longest);
  const std::uint32_t direction = (std::uint32_t{angle.raw} << 16) + half_turned;
  return {{static_cast<std::int32_t>(chord * fine_sine(direction + right_angle) >> sine_bits)},
          {static_cast<std::int32_t>(chord * fine_sine(direction) >> sine_bits)}};
}

Stretch Arc::stretch_after(std::int32_t ticks, Corner& known) const {
  const std::int32_t side = side_ticks();
  const std::int32_t past_corner = ticks & (side - 1);
  const std::int32_t at_corner = ticks - past_corner;
  const Vec corner = known.ticks == at_corner ? known.place : on_circle(at_corner);
  known = {at_corner + side, on_circle(at_corner + side)};
  const Vec step = (known.place - corner) / side;
  return {corner + step * past_corner, step, side - past_corner};
}

}  // namespace volley

#include "protocol/motion/fan.hpp"

#include "protocol/motion/mix.hpp"

namespace volley {

Fan Fan::around(Angle aim, std::int32_t width, std::uint8_t pellets) {
  if (pellets == 1) return {.first = aim};
  if (width >= Angle::full_turn) {
    const Angle all_but_one_gap = Angle::wrapped(Angle::full_turn * (pellets - 1) / pellets);
    return {.first = aim, .arc = all_but_one_gap, .pellets = pellets};
  }
  return {
      .first = aim - Angle::wrapped(width / 2), .arc = Angle::wrapped(width), .pellets = pellets};
}

Angle Fan::angle_of(std::uint8_t pellet) const {
  const Angle even = pellet == 0 ? first : first + Angle::wrapped(arc.raw * pellet / (pellets - 1));
  if (jitter == 0) return even;
  const std::int64_t most = jitter * jitter_step;
  const auto chance = static_cast<std::int64_t>(mix(1U << 16 | seed << 8 | pellet) >> 32);
  return even + Angle::wrapped((chance * (2 * most + 1) >> 32) - most);
}

}  // namespace volley

// When, within a tick, two moving circles first touch.
#pragma once

#include <optional>

#include "protocol/motion/fixed.hpp"

namespace volley::sim {

/// A point in a tick, from 0 at its start to `whole_tick` at its end.
using Moment = std::int32_t;
constexpr Moment whole_tick = 1 << 16;

/// `offset` leads from one centre to the other at the start of the tick, and changes by `motion`
/// during it. `reach` is the sum of the radii. Whether they touch is exact; the moment is rounded.
[[nodiscard]] std::optional<Moment> first_touch(Vec offset, Vec motion, Fixed reach);

}  // namespace volley::sim

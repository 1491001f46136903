// Whether, and when within a tick, a bullet's shape touches a target.
#pragma once

#include <optional>

#include "protocol/motion/angle.hpp"
#include "protocol/motion/geometry.hpp"

namespace volley::sim {

/// For two moving circles. `offset` leads from one centre to the other at the start of the tick,
/// and changes by `motion` during it. `reach` is the sum of the radii. Whether they touch is exact;
/// the moment is rounded.
[[nodiscard]] std::optional<Moment> first_touch(Vec offset, Vec motion, Fixed reach);

/// The same for a box that the circle may touch, which has that `half` of a size.
[[nodiscard]] std::optional<Moment> first_touch(Vec offset, Vec motion, Fixed radius, Vec half);

/// The part of a ring around the origin that lies between two directions.
struct Sector {
  Fixed inner;
  Fixed outer;
  Angle first;
  Angle arc;  // From `first`, towards greater angles.
};

/// Whether the point is within `reach` of the sector.
[[nodiscard]] bool touches(const Sector& sector, Vec point, Fixed reach);

}  // namespace volley::sim

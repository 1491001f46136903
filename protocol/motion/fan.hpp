// The directions of a shot's pellets, which both ends work out from a few numbers.
#pragma once

#include "protocol/motion/angle.hpp"

namespace volley {

struct Fan {
  /// One step of `jitter`, in an Angle's units.
  static constexpr std::int32_t jitter_step = 64;

  Angle first;
  Angle arc;                // From the first pellet to the last.
  std::uint8_t jitter = 0;  // The largest random deviation of a pellet, to either side.
  std::uint8_t seed = 0;
  std::uint8_t pellets = 1;

  /// Spreads the pellets evenly over `width`, in an Angle's units. A full turn makes a ring, whose
  /// first pellet follows the aim.
  [[nodiscard]] static Fan around(Angle aim, std::int32_t width, std::uint8_t pellets);

  [[nodiscard]] Angle angle_of(std::uint8_t pellet) const;

  friend bool operator==(const Fan&, const Fan&) = default;
};

}  // namespace volley

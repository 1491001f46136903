#include "protocol/motion/arena.hpp"

#include <algorithm>

namespace volley {

Arena::Arena(Vec size) : size_(size) {
  const std::int32_t longest = std::max(size.x, size.y).raw;
  while ((longest - 1) >> lattice_shift_ > UINT16_MAX) ++lattice_shift_;
}

Vec Arena::snap(Vec point) const {
  const auto snap_axis = [this](Fixed value, Fixed side) {
    const std::int32_t rounded = value.raw + (1 << (lattice_shift_ - 1));
    return Fixed{std::clamp(rounded, 0, side.raw - 1) >> lattice_shift_ << lattice_shift_};
  };
  return {snap_axis(point.x, size_.x), snap_axis(point.y, size_.y)};
}

}  // namespace volley

// What one shot launches, from a weapon or from another bullet.
#pragma once

#include <algorithm>
#include <optional>

#include "protocol/motion/fan.hpp"
#include "protocol/motion/limits.hpp"

namespace volley {

struct Pattern {
  BulletKindIndex bullet = 0;
  std::int32_t pellets = 1;
  /// The fan's width in an Angle's units, up to a full turn. If unset, pellets are 10 degrees
  /// apart.
  std::optional<std::int32_t> spread;
  std::uint8_t jitter = 0;  // As in `Fan`.
  /// If not zero, each shot is rotated this much from the previous one, and the aim is ignored.
  Angle spiral;
  /// Aims at the nearest foe within `range`, and does not fire if there is none.
  bool aimed = false;
  Fixed range;

  /// The directions of one shot. The seed matters only if there is jitter.
  [[nodiscard]] Fan fan(Angle aim, std::int32_t earlier_shots, std::int32_t extra_pellets,
                        std::uint8_t seed) const {
    constexpr std::int32_t usual_gap = Angle::degrees(10).raw;
    const auto count =
        static_cast<std::uint8_t>(std::clamp(pellets + extra_pellets, 1, max_pellets));
    if (spiral != Angle{}) aim = Angle::wrapped(std::int64_t{spiral.raw} * earlier_shots);
    Fan shot = Fan::around(aim, spread.value_or(usual_gap * (count - 1)), count);
    shot.jitter = jitter;
    shot.seed = jitter > 0 ? seed : 0;
    return shot;
  }
};

}  // namespace volley

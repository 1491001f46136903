// What one shot launches, from a weapon or from another bullet.
#pragma once

#include <algorithm>
#include <optional>

#include "protocol/motion/ballistics.hpp"
#include "protocol/motion/launch.hpp"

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

  Angle angle;               // Added to the aim.
  bool is_absolute = false;  // The aim is ignored.

  /// If unset, it is that of the bullet's kind.
  std::optional<Fixed> speed;
  Fixed speed_per_pellet;
  Fixed speed_per_shot;
  std::int32_t speed_shots = 1;  // After that many shots, the speed starts again.

  [[nodiscard]] bool sets_speed() const {
    return speed || speed_per_pellet != Fixed{} || speed_per_shot != Fixed{};
  }

  /// `first` is the bullet's first phase. A beam, a sword and a cone have no speed to set.
  [[nodiscard]] LaunchSpeed speed_of(const Motion& first, std::int32_t pellet,
                                     std::int32_t earlier_shots) const {
    if (!sets_speed() || first.beam != Beam::none || is_attached(first.movement)) return {};
    const std::int64_t sum = speed.value_or(first.speed).raw +
                             std::int64_t{speed_per_pellet.raw} * pellet +
                             std::int64_t{speed_per_shot.raw} * (earlier_shots % speed_shots);
    return LaunchSpeed::of(
        {static_cast<std::int32_t>(std::clamp<std::int64_t>(sum, 0, max_speed.raw))});
  }

  /// The directions of one shot. The seed matters only if there is jitter.
  [[nodiscard]] Fan fan(Angle aim, std::int32_t earlier_shots, std::int32_t extra_pellets,
                        std::uint8_t seed) const {
    constexpr std::int32_t usual_gap = Angle::degrees(10).raw;
    const auto count =
        static_cast<std::uint8_t>(std::clamp(pellets + extra_pellets, 1, max_pellets));
    if (is_absolute || spiral != Angle{})
      aim = Angle::wrapped(std::int64_t{spiral.raw} * earlier_shots);
    Fan shot = Fan::around(aim + angle, spread.value_or(usual_gap * (count - 1)), count);
    shot.jitter = jitter;
    shot.seed = jitter > 0 ? seed : 0;
    return shot;
  }
};

}  // namespace volley

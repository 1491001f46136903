// Who fires a shot, from where, and which way.
#pragma once

#include <span>

#include "server/sim/bullets/bullet_pool.hpp"

namespace volley::sim {

struct Muzzle {
  PoolIndex pool = 0;
  pool::Cap cap = pool::Cap::hard;
  Source source;
  Vec origin;
  Angle aim;
  /// A lob flies to `point` if that is set, and else `reach` of its range.
  std::optional<Vec> point;
  std::uint8_t reach = Intent::full_reach;
  std::int32_t earlier_shots = 0;
  std::int32_t extra_pellets = 0;
  std::optional<std::uint8_t> seed;  // For jitter. If nullopt, the world's generator draws one.
  // These two are for each bullet of the shot.
  std::optional<Health> damage;
  std::span<const CourseChange> changes;
};

}  // namespace volley::sim

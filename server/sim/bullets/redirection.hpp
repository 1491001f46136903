// Changes a bullet's course from outside its behaviours, for a game's rules.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// A field that is nullopt keeps its present value.
struct Redirection {
  std::optional<Vec> origin;
  std::optional<Angle> angle;
  /// Only for a straight or curving phase. The speed holds until that phase ends.
  std::optional<Fixed> speed;
  std::optional<bool> is_at_rest;
};

/// The time that a bullet has spent at rest does not count towards its lifetime. A sword or a cone
/// stays with its owner, and takes only the angle.
void redirect_bullet(World& world, BulletRef bullet, const Redirection& change);

}  // namespace volley::sim

// Changes a bullet's course from outside its behaviours, for a game's rules.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// What is left out stays as it is.
struct Redirection {
  std::optional<Vec> origin;
  std::optional<Angle> angle;
  /// Only for a straight phase. It holds until that ends.
  std::optional<Fixed> speed;
  std::optional<bool> is_at_rest;
};

/// The time that it has been at rest is given back to its life. A sword or a cone stays with
/// its owner, and takes only the angle.
void redirect_bullet(World& world, BulletRef bullet, const Redirection& change);

}  // namespace volley::sim

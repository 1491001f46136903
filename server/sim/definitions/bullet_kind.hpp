// The definition of a kind of bullet: its phases, and the behaviours that each has.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "protocol/motion/ballistics.hpp"
#include "protocol/motion/pattern.hpp"
#include "server/pool/limits.hpp"
#include "server/sim/definitions/modifiers.hpp"
#include "server/sim/definitions/scripting.hpp"

namespace volley::sim {

class Behaviour;

/// Larger bullets go through the narrow phase in every tick. Allowing for them in the grid would
/// widen every target's margin, and so slow all the other bullets.
constexpr Fixed max_covered_radius = Fixed::units(16);

/// The part of a phase that only the server knows. The rest is its `Motion`.
struct Phase {
  Health damage = 0;
  /// Whether the bullet hits what it touches.
  bool solid = true;
  /// How many targets it passes through.
  std::optional<std::int32_t> pierces;
  /// How long until the bullet may hit the same target again. Nullopt for never.
  std::optional<std::int32_t> cooldown_ticks;
  /// For a phase whose heading is aimed: the bullet's age as it picks the point. Otherwise 0.
  std::int32_t aim_age = 0;
  std::vector<std::shared_ptr<const Behaviour>> behaviours;
  // These point into `behaviours`. See `Behaviour::steer` and `Behaviour::watch`.
  const Behaviour* steering = nullptr;
  std::vector<const Behaviour*> watchers;

  /// Whether a bullet flies on after that many hits.
  [[nodiscard]] bool outlives(std::int32_t hits) const {
    return pierces ? hits <= *pierces : cooldown_ticks.has_value();
  }
};

struct BulletKind {
  std::string name;
  Ballistics ballistics;
  std::vector<Phase> phases{{}};  // One for each of the ballistics' phases.
  Scripting script;
  std::string data;  // For clients: a JSON object, or empty.
  /// Set if the kind's bullets are counted and capped over the whole room, whoever fired them.
  std::optional<pool::Limits> kind_pool;

  /// A plain bullet flies straight and dies on its first hit, so it needs no `BehaviourState`.
  [[nodiscard]] bool is_plain() const {
    return phases.size() == 1 && phases[0].behaviours.empty() && !kind_pool &&
           script.is_released_outside && ballistics.phases[0].radius <= max_covered_radius;
  }
};

}  // namespace volley::sim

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

/// Larger bullets need a close look in every tick. Covering them would widen every target's margin
/// in the grid, and so slow all the others.
constexpr Fixed max_covered_radius = Fixed::units(16);

/// The part of a phase that only the server knows. The rest is its `Motion`.
struct Phase {
  Health damage = 0;
  /// Whether it hits what it touches.
  bool solid = true;
  /// How many targets it passes through.
  std::optional<std::int32_t> pierces;
  /// It may hit a target again after this long. Without it, never.
  std::optional<std::int32_t> cooldown_ticks;
  std::vector<std::shared_ptr<const Behaviour>> behaviours;
  // Among those. See `Behaviour::steer` and `Behaviour::watch`.
  const Behaviour* steering = nullptr;
  std::vector<const Behaviour*> watchers;

  [[nodiscard]] bool outlives(std::int32_t hits) const {
    return pierces ? hits <= *pierces : cooldown_ticks.has_value();
  }
};

struct BulletKind {
  std::string name;
  Ballistics ballistics;
  std::vector<Phase> phases{{}};  // One for each of the ballistics' phases.
  Scripting script;
  /// Only if the kind is counted and capped over the whole room, whoever's its bullets are.
  std::optional<pool::Limits> kind_pool;

  /// It flies straight and dies on its first hit, so it needs no state beyond the hot columns.
  [[nodiscard]] bool is_plain() const {
    return phases.size() == 1 && phases[0].behaviours.empty() && !kind_pool &&
           script.is_released_outside && ballistics.phases[0].radius <= max_covered_radius;
  }
};

}  // namespace volley::sim

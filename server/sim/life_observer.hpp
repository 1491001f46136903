// How the scripts learn of lives that begin and end in the middle of a pass, where none may run.
#pragma once

#include <variant>

#include "server/sim/bullets/bullet_pool.hpp"

namespace volley::sim {

/// A thing is a bullet or an entity.
using ThingRef = std::variant<BulletRef, EntityRef>;

/// It only takes notes: it is given no world to change.
class LifeObserver {
 public:
  virtual ~LifeObserver() = default;

  /// Only for a kind that has a script.
  virtual void note_begun(const ThingRef& thing) = 0;
  /// For every thing, just before it is released.
  virtual void note_ending(const ThingRef& thing, Vec position) = 0;
};

}  // namespace volley::sim

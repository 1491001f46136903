// How the scripts learn of things that begin, move and end in a pass, where none may run.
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
  /// For every thing that spawns, or is put somewhere outside a pass that moves them all.
  virtual void note_placed(const ThingRef& thing, Vec position) = 0;
  /// After a pass that has moved the bullets, or the entities.
  virtual void note_bullets_moved() = 0;
  virtual void note_entities_moved() = 0;
};

}  // namespace volley::sim

// One part that a kind of entity is built from, such as health or walking.
//
// A part object holds the kind's parameters. Each entity's own state is a struct in a column, which
// the part adds to the kind's pool, and which is reset for each life and hashed.
#pragma once

#include "server/sim/definitions/parameters.hpp"
#include "server/sim/world.hpp"

namespace volley::sim {

class Part {
 public:
  virtual ~Part() = default;

  /// False if its parameters leave it nothing to do. The kind then goes without it.
  [[nodiscard]] virtual bool is_used() const { return true; }
  /// Sets the fields of the kind that it decides. Runs once, as the game is loaded.
  virtual void shape(EntityKind& /*kind*/) const {}
  virtual void add_columns(EntityPool& /*pool*/) const {}

  // What happens to one entity.
  virtual void on_spawn(World& /*world*/, Entity /*entity*/) const {}
  /// Its health has run out, and the rules have yet to hear of it.
  virtual void on_death(World& /*world*/, Entity /*entity*/) const {}
  virtual void on_release(World& /*world*/, Entity /*entity*/) const {}
  /// Its position has been set from outside.
  virtual void on_teleport(World& /*world*/, Entity /*entity*/) const {}
  /// The rules steer it. `speed` is per tick, or nullopt if they gave none.
  virtual void on_set_course(World& /*world*/, Entity /*entity*/, Angle /*heading*/,
                             std::optional<Fixed> /*speed*/) const {}

  // The passes, in the order in which `step` runs them. They have no `Rules`, so they can run no
  // script. For what needs one, they call `defer`.
  virtual void move(World& /*world*/, EntityPool& /*pool*/) const {}
  /// After the bullets' hits: finds what the entities overlap, and what is due.
  virtual void sense(World& /*world*/, EntityPool& /*pool*/) const {}
  /// For each living player or ally whose body overlaps an entity that can be hit.
  virtual void touch(World& /*world*/, Entity /*entity*/, const Target& /*touched*/) const {}
  virtual void act(World& /*world*/, EntityPool& /*pool*/) const {}
  /// Stops or releases those that the rules have sent towards the arena's edge.
  virtual void keep_in_arena(World& /*world*/, EntityPool& /*pool*/) const {}

  /// Runs an action that it has deferred. Scripts may have run since, and changed or released the
  /// entity.
  virtual void resolve(World& /*world*/, Rules& /*rules*/, const EntityAction& /*action*/) const {}

 protected:
  /// For a pass: has `resolve` called once the pass is over, in the same tick.
  void defer(World& world, const EntityRef& entity, const Target* other = nullptr) const {
    world.scratch.entity_actions.push_back({this, entity, other});
  }
};

}  // namespace volley::sim

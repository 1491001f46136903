// Dead reckoning of entities: keeps the state that clients extrapolate each from, and renews it
// when that goes wrong. Players are not among them, since their poses are in every snapshot.
#pragma once

#include "protocol/motion/drift.hpp"
#include "server/replication/reckoning/teleports.hpp"
#include "server/replication/slot_map.hpp"
#include "server/sim/world.hpp"

namespace volley::replication {

class EntityReckoning {
 public:
  /// `tolerance` is how far off the clients' extrapolation may be.
  EntityReckoning(const sim::Game& game, Fixed tolerance);

  /// Call after each tick. Appends the entities that are new, or have been given a new state.
  void update(const sim::World& world, std::vector<sim::EntityRef>& changed);

  /// Whether the entity has been through an `update`, as one that spawns in a pause has not.
  [[nodiscard]] bool knows(sim::Entity entity) const {
    return beliefs_.find(entity.pool().kind_index(), entity.handle()) != nullptr;
  }
  /// For an entity that it `knows`.
  [[nodiscard]] const EntityState& state_of(sim::Entity entity) const {
    return beliefs_.find(entity.pool().kind_index(), entity.handle())->state;
  }

 private:
  struct Belief {
    std::uint32_t generation = 0;
    EntityState state;  // Its id is 0 until the entity's first update.
    LastTeleport teleport;
  };

  /// What each tick's check needs of a belief, in the entity's row.
  struct Summary {
    std::uint32_t generation = 0;
    Tick tick;
    Vec origin;
    Vec velocity;
    sim::Health health = 0;
    Facing facing = 0;
  };

  void summarise(sim::Entity entity, const EntityState& state);
  void follow_drifters(const sim::World& world, sim::EntityPool& pool,
                       std::vector<sim::EntityRef>& changed);
  void follow_walkers(const sim::World& world, sim::EntityPool& pool,
                      std::vector<sim::EntityRef>& changed);
  [[nodiscard]] EntityState state_of_walker(const sim::World& world, sim::Entity entity) const;

  Fixed tolerance_;
  int coarse_shift_;
  SlotMap<Belief> beliefs_;
  std::vector<std::vector<Summary>> summaries_;  // By kind, and then by row.
};

}  // namespace volley::replication

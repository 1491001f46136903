// Spawns an entity of the kind at an interval, anywhere in the arena.
#pragma once

#include "server/sim/entities/lifecycle.hpp"
#include "server/sim/entities/part.hpp"
#include "server/sim/entities/places.hpp"

namespace volley::sim::parts {

class RandomSpawn : public Part {
 public:
  explicit RandomSpawn(Parameters& read)
      : interval_ticks_(read.has("every") ? read.long_time("every", instant) : 0) {}

  [[nodiscard]] bool is_used() const override { return interval_ticks_ > 0; }
  void shape(EntityKind& kind) const override { kind.spawns_anywhere = true; }

  // Deferred, so that those which are taken or expire in this tick make room for it first.
  void sense(World& world, EntityPool& pool) const override {
    if (world.age_ticks % interval_ticks_ == 0) defer(world, {.kind = pool.kind_index()});
  }

  void resolve(World& world, Rules& /*rules*/, const EntityAction& action) const override {
    const KindIndex kind = action.entity.kind;
    spawn_entity(world, kind, choose_point(world, {}, world.game.entities[kind].radius));
  }

 private:
  std::int32_t interval_ticks_;
};

}  // namespace volley::sim::parts

// Releases an entity after a time.
#pragma once

#include "server/sim/entities/lifecycle.hpp"
#include "server/sim/entities/part.hpp"

namespace volley::sim::parts {

class Lifetime : public Part {
 public:
  struct State {
    Tick expiry;
  };

  explicit Lifetime(Parameters& read)
      : ticks_(read.has("lifetime") ? read.long_time("lifetime", instant) : 0) {}

  [[nodiscard]] bool is_used() const override { return ticks_ > 0; }
  void add_columns(EntityPool& pool) const override { pool.add_column<State>(); }
  void on_spawn(World& world, Entity entity) const override {
    entity.get<State>().expiry = world.tick + ticks_;
  }

  void sense(World& world, EntityPool& pool) const override {
    pool.for_each([&](Entity entity) {
      if (world.tick >= entity.get<State>().expiry) defer(world, entity.ref());
    });
  }

  void resolve(World& world, Rules& /*rules*/, const EntityAction& action) const override {
    release_entity(world, action.entity);
  }

 private:
  std::int32_t ticks_;
};

}  // namespace volley::sim::parts

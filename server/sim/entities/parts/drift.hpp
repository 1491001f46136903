// Moves an entity in a straight line over any wall, once the rules have set its course.
//
// The course has only values that the wire can carry, so clients follow it exactly.
#pragma once

#include "protocol/motion/drift.hpp"
#include "server/sim/entities/lifecycle.hpp"
#include "server/sim/entities/part.hpp"
#include "server/sim/entities/places.hpp"

namespace volley::sim::parts {

class Drift : public Part {
 public:
  /// Its heading is the entity's aim.
  struct State {
    Tick start;
    Vec origin;
    Fixed speed;
  };

  explicit Drift(Parameters& /*read*/) {}

  void add_columns(EntityPool& pool) const override { pool.add_column<State>(); }
  void on_spawn(World& world, Entity entity) const override { restart(world, entity); }
  void on_teleport(World& world, Entity entity) const override { restart(world, entity); }

  void on_set_course(World& world, Entity entity, Angle heading,
                     std::optional<Fixed> speed) const override {
    entity.aim() = EntityState::nearest_heading(heading);
    if (speed) entity.get<State>().speed = drift_speed(*speed);
    restart(world, entity);
  }

  void move(World& world, EntityPool& pool) const override {
    pool.for_each([&](Entity entity) {
      const auto& [start, origin, speed] = entity.get<State>();
      if (speed == Fixed{}) return;
      entity.position() = drifted(origin, entity.velocity(), world.tick - start, world.game.arena);
      if (world.tick - start >= EntityState::max_age_ticks) restart(world, entity);
    });
  }

  void keep_in_arena(World& world, EntityPool& pool) const override {
    for (pool::Row row = pool.size(); row-- > 0;) {
      const Entity entity = pool[row];
      if (!would_leave(world.game.arena, entity.position(), entity.velocity(), {})) continue;
      on_set_course(world, entity, {}, Fixed{});
      if (pool.kind().script.is_released_outside) release_entity(world, entity.ref());
    }
  }

 private:
  // Starts the course again from where the entity is.
  static void restart(const World& world, Entity entity) {
    auto& [start, origin, speed] = entity.get<State>();
    start = world.tick;
    entity.position() = origin = world.game.arena.snap(entity.position());
    entity.velocity() = polar(speed, entity.aim());
  }
};

}  // namespace volley::sim::parts

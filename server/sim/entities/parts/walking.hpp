// Moves an entity by the stride that another part has chosen and by its momentum, sliding along
// obstacles.
#pragma once

#include "server/sim/entities/part.hpp"

namespace volley::sim::parts {

class Walking : public Part {
 public:
  struct State {
    Vec stride;   // The move that it wants to make in this tick.
    Vec impulse;  // Added to its next move alone, by something else.
    // These two are as in `Body`.
    Vec remainder;
    Vec momentum;
  };

  explicit Walking(PartParameters& read)
      : drag_(read.drag("drag", read.preset() == Preset::player && read.has("acceleration")
                                    ? 0
                                    : drag_on_foot)) {}

  /// Adds to its momentum, if it walks.
  static void push(Entity entity, Vec impulse) {
    if (auto* state = entity.find<State>())
      state->momentum = with_impulse(state->momentum, impulse);
  }

  void shape(EntityKind& kind) const override {
    kind.is_stopped_by_walls = true;
    kind.drag = drag_;
  }
  void add_columns(EntityPool& pool) const override { pool.add_column<State>(); }

  void on_teleport(World& /*world*/, Entity entity) const override {
    entity.velocity() = entity.get<State>().remainder = {};
  }
  void on_death(World& /*world*/, Entity entity) const override {
    entity.get<State>().momentum = {};
  }

  // Most of a crowd has nothing in its way, and for those this loop does all that `walk` would.
  void move(World& world, EntityPool& pool) const override {
    const Arena& arena = world.game.arena;
    const Fixed radius = pool.kind().radius;
    const Fixed half = arena.up_to_lattice(radius);
    const bool has_only_walls =
        !pool.kind().is_player && !world.obstacles.has_blockers() && arena.low_walls().empty();
    const std::span states = pool.states<State>();
    const std::span positions = pool.positions();
    const std::span velocities = pool.velocities();
    for (pool::Row row = 0; row < states.size(); ++row) {
      State& state = states[row];
      const Vec from = positions[row] + state.remainder;
      const Vec to = arena.confined(from + state.stride, radius);
      const bool is_pushed = (state.impulse.x.raw | state.impulse.y.raw | state.momentum.x.raw |
                              state.momentum.y.raw) != 0;
      if (!has_only_walls || is_pushed || to != from + state.stride ||
          !arena.is_far_from_walls(from, state.stride, half)) {
        walk_one(world, pool[row]);
        continue;
      }
      const Vec position = arena.snap(to);
      velocities[row] = position - positions[row];
      positions[row] = position;
      state.remainder = to - position;
    }
  }

 private:
  void walk_one(World& world, Entity entity) const {
    auto& [stride, impulse, remainder, momentum] = entity.get<State>();
    const Vec way = entity.alive() ? stride + std::exchange(impulse, {}) : Vec{};
    const Body body =
        walk({.position = entity.position(), .remainder = remainder, .momentum = momentum}, way,
             world.build_of(entity).radius, drag_, world.obstacles, entity.id());
    entity.position() = body.position;
    entity.velocity() = body.step;
    remainder = body.remainder;
    momentum = body.momentum;
  }

  static constexpr double drag_on_foot = 0.999;  // It halves a push in a tenth of a second.

  Drag drag_;
};

}  // namespace volley::sim::parts

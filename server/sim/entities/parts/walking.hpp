// Moves an entity by the stride that another part has chosen, sliding along walls and edges.
#pragma once

#include "server/sim/entities/part.hpp"

namespace volley::sim::parts {

class Walking : public Part {
 public:
  struct State {
    Vec stride;     // The move that it wants to make in this tick.
    Vec impulse;    // Added to its next move, by something else.
    Vec remainder;  // As in `Body`.
  };

  explicit Walking(Parameters& /*read*/) {}

  void shape(EntityKind& kind) const override { kind.is_stopped_by_walls = true; }
  void add_columns(EntityPool& pool) const override { pool.add_column<State>(); }

  void on_teleport(World& /*world*/, Entity entity) const override {
    entity.velocity() = entity.get<State>().remainder = {};
  }

  void move(World& world, EntityPool& pool) const override {
    pool.for_each([&](Entity entity) {
      auto& [stride, impulse, remainder] = entity.get<State>();
      const Vec way = entity.alive() ? stride + std::exchange(impulse, {}) : Vec{};
      const Body body = walk({.position = entity.position(), .remainder = remainder}, way,
                             pool.kind().radius, world.game.arena);
      entity.position() = body.position;
      entity.velocity() = body.step;
      remainder = body.remainder;
    });
  }
};

}  // namespace volley::sim::parts

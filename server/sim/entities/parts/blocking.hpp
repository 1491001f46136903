// Makes an entity's box stop bodies, bullets or both, for as long as it lives.
#pragma once

#include "server/sim/entities/part.hpp"

namespace volley::sim::parts {

class Blocking : public Part {
 public:
  /// What `world.obstacles` has of the entity.
  using State = Blocker;

  explicit Blocking(Parameters& read) {
    const unsigned bits = read.has("blocks") ? read.word_set("blocks", names) : 0;
    blocks_ = {.bodies = (bits & 1U) != 0, .bullets = (bits & 2U) != 0};
  }

  [[nodiscard]] bool is_used() const override { return blocks_.any(); }

  void shape(EntityKind& kind) const override {
    kind.blocks = blocks_;
    if (!kind.is_box()) kind.half = {kind.radius, kind.radius};
  }
  void add_columns(EntityPool& pool) const override { pool.add_column<State>(); }

  void on_spawn(World& world, Entity entity) const override { place(world, entity); }
  void on_teleport(World& world, Entity entity) const override { place(world, entity); }
  void on_release(World& world, Entity entity) const override {
    take_away(world, entity.get<State>());
  }

  void move(World& world, EntityPool& pool) const override {
    pool.for_each([&](Entity entity) { place(world, entity); });
  }

 private:
  static constexpr auto names = std::to_array<std::string_view>({"bodies", "bullets"});

  static void place(World& world, Entity entity) {
    const EntityKind& kind = entity.kind();
    const Blocker now{Blocker::box_at(world.game.arena, entity.position(), kind.half), entity.id(),
                      entity.allegiance().side, kind.blocks, kind.speed > Fixed{}};
    auto& known = entity.get<State>();
    if (known == now) return;
    if (known.blocks.any()) take_away(world, known);
    known = now;
    world.obstacles.add(now);
    note_change(world, now);
  }

  static void take_away(World& world, const Blocker& blocker) {
    world.obstacles.remove(blocker);
    note_change(world, blocker);
  }

  static void note_change(World& world, const Blocker& blocker) {
    if (blocker.blocks.bodies && !blocker.walks)
      world.navigation.note_change(world.obstacles, blocker.box);
  }

  Blocks blocks_;
};

}  // namespace volley::sim::parts

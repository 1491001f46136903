// An entity's own control: it picks the nearest foe as its target, moves relative to it, and fires.
//
// It keeps to each decision for a fifth of a second. So clients need few corrections, and only some
// of a horde decide in any one tick.
#pragma once

#include "server/sim/entities/part.hpp"

namespace volley::sim::parts {

class Tactics : public Part {
 public:
  struct State {
    EntityRef target;
    bool sees_target = false;
    bool is_driven = false;    // The rules have set its stride.
    bool is_in_crowd = false;  // From then on it queues, rather than just pushes.
    Tick next_decision;
    Vec stride;  // Before its speed modifier.
  };

  explicit Tactics(PartParameters& read);

  /// Undoes `set_course`.
  static void roam(const World& world, Entity entity) {
    entity.get<State>().is_driven = false;
    entity.get<State>().next_decision = world.tick;
  }

  /// The move that it means to make in the next tick.
  [[nodiscard]] static Vec stride_of(Entity entity);

  void shape(EntityKind& kind) const override;
  void add_columns(EntityPool& pool) const override { pool.add_column<State>(); }
  void on_spawn(World& world, Entity entity) const override;
  void on_set_course(World& world, Entity entity, Angle heading,
                     std::optional<Fixed> speed) const override;
  void move(World& world, EntityPool& pool) const override;
  void act(World& world, EntityPool& pool) const override;
  void keep_in_arena(World& world, EntityPool& pool) const override;

 private:
  enum class Move : std::uint8_t { chase, keep_distance, stand };

  /// Where it wants to be: at `distance` from a position.
  struct Goal {
    Vec position;
    Fixed distance;
    std::optional<FlowField::Way> way;  // Only if it finds paths.
  };

  [[nodiscard]] static Move read_move(PartParameters& read);
  void decide(World& world, Entity entity) const;
  [[nodiscard]] std::optional<FlowField::Way> find_way(World& world, Entity entity,
                                                       bool seeks_owner) const;
  [[nodiscard]] const Target* choose_target(World& world, Entity entity,
                                            const std::optional<FlowField::Way>& way) const;
  void follow_owner(World& world, Entity entity) const;
  void head_for(World& world, Entity entity, const Goal& goal) const;
  static void fire(World& world, Entity entity);

  Move move_;
  Fixed speed_;
  Fixed distance_;
  Fixed sight_;
  bool finds_paths_;
};

}  // namespace volley::sim::parts

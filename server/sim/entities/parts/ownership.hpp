// Puts an entity on a team, and lets a player own it: it then fires from their pool, and they get
// the credit. With no team of its own it is on its owner's side, or else neutral.
#pragma once

#include "server/sim/entities/part.hpp"

namespace volley::sim::parts {

class Ownership : public Part {
 public:
  struct State {
    std::optional<Seat> owner;
    bool has_team = false;
  };

  explicit Ownership(PartParameters& read) : team_(read.team("team")) {}

  [[nodiscard]] static std::optional<Seat> owner_of(Entity entity) {
    const State* state = entity.find<State>();
    return state != nullptr ? state->owner : std::nullopt;
  }

  static void set_owner(const World& world, Entity entity, std::optional<Seat> owner) {
    auto& state = entity.get<State>();
    state.owner = owner;
    const Side team = entity.allegiance().team;
    entity.allegiance() = state.has_team ? Allegiance{team, team} : Allegiance::neutral();
    if (!owner) return;
    const Allegiance owners = world.pools[world.player(*owner)->pool]->allegiance;
    if (!state.has_team || owners.team == entity.allegiance().team) entity.allegiance() = owners;
  }

  static void set_team(const World& world, Entity entity, Allegiance team) {
    entity.allegiance() = team;
    entity.get<State>().has_team = true;
    set_owner(world, entity, owner_of(entity));
  }

  /// For a new entity that was made by whatever fires from that pool.
  static void adopt(const World& world, Entity entity, PoolIndex maker) {
    if (entity.find<State>() == nullptr) return;
    const OwnerPool& pool = *world.pools[maker];
    set_owner(world, entity, pool.credited());
    if (!entity.get<State>().has_team && !is_players(pool.seat))
      entity.allegiance() = {pool.allegiance.team, pool.allegiance.team};
  }

  /// The pool that any entity's bullets come from.
  [[nodiscard]] static PoolIndex pool_of(const World& world, Entity entity) {
    const Allegiance own = entity.allegiance();
    if (const std::optional<Seat> seat = entity.seat() ? entity.seat() : owner_of(entity)) {
      const PoolIndex pool = world.player(*seat)->pool;
      if (world.pools[pool]->allegiance == own) return pool;
    }
    for (PoolIndex pool = 0;
         pool < world.pools.size() && world.pools[pool] && !is_players(world.pools[pool]->seat);
         ++pool) {
      if (world.pools[pool]->allegiance.team == own.team) return pool;
    }
    return World::enemy_pool;
  }

  template <class Visit>
  static void for_each_owned(const World& world, Seat seat, Visit visit) {
    for (const auto& pool : world.non_players()) {
      if (pool->find_column<State>() == nullptr) continue;
      pool->for_each([&](Entity entity) {
        if (owner_of(entity) == seat) visit(entity);
      });
    }
  }

  void shape(EntityKind& kind) const override {
    kind.allegiance = team_.value_or(Allegiance::neutral());
  }
  void add_columns(EntityPool& pool) const override { pool.add_column<State>(); }
  void on_spawn(World& /*world*/, Entity entity) const override {
    entity.get<State>().has_team = team_.has_value();
  }

 private:
  std::optional<Allegiance> team_;
};

}  // namespace volley::sim::parts

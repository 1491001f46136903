#include "server/sim/entities/passes.hpp"

#include "server/sim/entities/part.hpp"

namespace volley::sim {
namespace {

void run_pass(World& world, void (Part::*pass)(World&, EntityPool&) const) {
  const Iterations::Scope scope(world.iterations);
  for (const auto& pool : world.entities) {
    if (pool->size() == 0) continue;
    for (const auto& part : pool->kind().parts) (*part.*pass)(world, *pool);
  }
}

}  // namespace

void move_entities(World& world) {
  run_pass(world, &Part::move);
  if (world.observer != nullptr) world.observer->note_entities_moved();
}

void decide_and_fire(World& world) { run_pass(world, &Part::act); }
void keep_entities_in_arena(World& world) { run_pass(world, &Part::keep_in_arena); }

void index_targets(World& world) {
  world.targets.clear();
  for_each_player_in_play(world, [&](const Player& player, Entity entity) {
    world.targets.add_player(entity, player.build.radius, player.invulnerable());
  });
  for (const auto& pool : world.non_players()) {
    if (pool->size() > 0 && pool->kind().is_target()) world.targets.add_all(*pool);
  }
  for (const Blocker& blocker : world.obstacles.blockers()) {
    if (blocker.blocks.bullets) world.targets.add_blocker(blocker.box);
  }
}

void sense_entities(World& world, EntityPool& pool) {
  const Iterations::Scope scope(world.iterations);
  for (const auto& part : pool.kind().parts) part->sense(world, pool);
}

// From the side of the players and their allies, since there are few of them.
void list_touches(World& world) {
  const auto list_for = [&](const Target& touched, const Shape& shape) {
    world.targets.for_each_non_player_touching(touched.position, shape, [&](const Target& other) {
      const Entity entity = world.find(other.entity);
      for (const auto& part : entity.kind().parts) part->touch(world, entity, touched);
    });
  };
  for (const Target& player : world.targets.players()) list_for(player, {player.radius});
  for (const auto& pool : world.non_players()) {
    const EntityKind& kind = pool->kind();
    if (kind.preset != Preset::entity || !kind.is_target()) continue;
    pool->for_each([&](Entity entity) {
      const Target* ally = world.targets.find(entity);
      if (ally != nullptr && Allegiance::of_enemies().is_foe_of(ally->allegiance))
        list_for(*ally, kind.touching_shape());
    });
  }
}

void run_entity_actions(World& world, Rules& rules) {
  std::vector<EntityAction>& actions = world.scratch.entity_actions;
  // By index and by copy, since resolving one action may defer another.
  for (std::size_t next = 0; next < actions.size();) {
    const EntityAction action = actions[next++];
    action.part->resolve(world, rules, action);
  }
  actions.clear();
}

}  // namespace volley::sim

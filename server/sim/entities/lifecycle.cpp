#include "server/sim/entities/lifecycle.hpp"

#include "server/sim/entities/part.hpp"

namespace volley::sim {
namespace {

Entity begin_life(World& world, EntityPool& pool, const Identity& identity, Vec position) {
  const Entity entity = pool.take(identity);
  if (!entity) return entity;
  entity.position() = world.game.arena.snap(position);
  for (const auto& part : pool.kind().parts) part->on_spawn(world, entity);
  if (world.observer == nullptr) return entity;
  world.observer->note_placed(entity.ref(), entity.position());
  if (!pool.kind().script.file.empty()) world.observer->note_begun(entity.ref());
  return entity;
}

}  // namespace

Entity spawn_entity(World& world, KindIndex kind, Vec position) {
  EntityPool& pool = *world.entities[kind];
  return begin_life(world, pool, {world.new_entity_id(), pool.kind().allegiance}, position);
}

Entity spawn_entity(World& world, const Player& player, KindIndex kind, Vec position) {
  const Allegiance allegiance = world.game.allegiance_of(player.seat, player.team);
  return begin_life(world, *world.entities[kind], {world.new_entity_id(), allegiance, player.seat},
                    position);
}

void release_entity(World& world, const EntityRef& ref) {
  const Entity entity = world.find(ref);
  if (!entity) return;
  for (const auto& part : entity.kind().parts) part->on_release(world, entity);
  if (entity.health() > 0) world.targets.mark_dead(entity);
  if (world.observer != nullptr) world.observer->note_ending(ref, entity.position());
  world.events.removals.push_back({entity.id(), ref});
  entity.pool().release(entity);
}

void teleport(World& world, Entity entity, Vec position) {
  const bool has_moved = std::exchange(entity.position(), position) != position;
  for (const auto& part : entity.kind().parts) part->on_teleport(world, entity);
  if (!has_moved) return;
  RewindHistory::restart(entity);
  world.events.teleports.push_back(entity.ref());
  if (world.observer != nullptr) world.observer->note_placed(entity.ref(), position);
}

void set_course(World& world, Entity entity, Angle heading, std::optional<Fixed> speed) {
  for (const auto& part : entity.kind().parts) part->on_set_course(world, entity, heading, speed);
}

}  // namespace volley::sim

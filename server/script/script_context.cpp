#include "server/script/script_context.hpp"

#include "protocol/motion/open_place.hpp"
#include "server/sim/bullets/lifecycle.hpp"
#include "server/sim/entities/parts/ownership.hpp"
#include "server/sim/entities/parts/weapons.hpp"

namespace volley::script {

std::optional<sim::ThingRef> ScriptContext::find(Key key) const {
  const std::optional<Seat> seat = KnownThings::seat_of(key);
  if (!seat) return known.find(key);
  const sim::Player* player = world->player(*seat);
  return player != nullptr ? std::optional<sim::ThingRef>(player->entity) : std::nullopt;
}

sim::ThingRef ScriptContext::thing(Arguments& arguments) const {
  const std::optional<sim::ThingRef> found = find(arguments.integer());
  if (!found) arguments.refuse("this thing is gone; test its `alive` first");
  return *found;
}

sim::Entity ScriptContext::entity_of(const sim::ThingRef& thing) const {
  const auto* entity = std::get_if<sim::EntityRef>(&thing);
  return entity != nullptr ? world->find(*entity) : sim::Entity();
}

Vec ScriptContext::position_of(const sim::ThingRef& thing) const {
  if (const sim::Entity entity = entity_of(thing)) return entity.position();
  const auto row = sim::find_row(*world, std::get<sim::BulletRef>(thing));
  return row ? sim::position_of(*row) : Vec{};
}

std::optional<KindId> ScriptContext::kind_of(const sim::ThingRef& thing) const {
  if (const auto* bullet = std::get_if<sim::BulletRef>(&thing))
    return sim::find_bullet(*world, *bullet)->launch.kind;
  const auto& entity = std::get<sim::EntityRef>(thing);
  return entity.seat ? std::nullopt : std::optional(game.bullets.size() + entity.kind);
}

std::pair<sim::PoolIndex, sim::Source> ScriptContext::source_of(
    const std::optional<sim::ThingRef>& thing) const {
  if (!thing) return {sim::World::enemy_pool, {}};
  if (const auto* bullet = std::get_if<sim::BulletRef>(&*thing))
    return {bullet->pool, sim::find_bullet(*world, *bullet)->source};
  const sim::Entity owner = entity_of(*thing);
  if (owner.kind().preset == sim::Preset::pickup) return {sim::World::enemy_pool, {}};
  return {sim::parts::Ownership::pool_of(*world, owner), sim::parts::Weapons::source_of(owner)};
}

std::optional<Vec> ScriptContext::open_point(Vec point) const {
  return nearest_open_point(world->game.arena, inside(point));
}

sim::Entity ScriptContext::entity_with_id(EntityId id) const {
  for (const auto& pool : world->non_players()) {
    for (pool::Row row = 0; row < pool->size(); ++row) {
      if ((*pool)[row].id() == id) return (*pool)[row];
    }
  }
  return {};
}

}  // namespace volley::script

#include "server/script/script_context.hpp"

#include "protocol/motion/open_place.hpp"
#include "server/sim/bullets/lifecycle.hpp"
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
  if (owner.find<sim::parts::Weapons::State>() == nullptr) return {sim::World::enemy_pool, {}};
  const std::optional<Seat> seat = owner.seat();
  return {seat ? world->player(*seat)->pool : sim::World::enemy_pool,
          {.owner = owner.ref(), .damage = sim::parts::Stats::of(owner).damage}};
}

std::optional<Vec> ScriptContext::open_place(Vec point, Fixed radius) const {
  const Arena& arena = world->game.arena;
  const Vec within{std::clamp(point.x, radius, arena.size().x - radius),
                   std::clamp(point.y, radius, arena.size().y - radius)};
  return nearest_open_place(arena, inside(within), radius);
}

}  // namespace volley::script

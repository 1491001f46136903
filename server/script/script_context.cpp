#include "server/script/script_context.hpp"

#include "server/sim/bullets/lifecycle.hpp"

namespace volley::script {
namespace {

// Bullets and entities count their generations apart, and players have none.
enum class Family : std::uint8_t { bullet, entity, player };
constexpr Key families = 3;

Key key_in(Family family, std::uint32_t number) {
  return number * families + static_cast<Key>(family);
}

Key key_for(const sim::ThingRef& thing) {
  if (const auto* bullet = std::get_if<sim::BulletRef>(&thing))
    return key_in(Family::bullet, bullet->handle.generation);
  const auto& entity = std::get<sim::EntityRef>(thing);
  const std::optional<Seat> seat = entity.seat();
  return seat ? ScriptContext::key_of(*seat) : key_in(Family::entity, entity.handle.generation);
}

bool is_players(Key key) { return key % families == static_cast<Key>(Family::player); }

}  // namespace

Key ScriptContext::key_of(Seat seat) { return key_in(Family::player, seat); }

Key ScriptContext::introduce(const sim::ThingRef& thing) {
  const Key key = key_for(thing);
  if (!is_players(key)) known_.try_emplace(key, thing);
  return key;
}

void ScriptContext::note_ending(const sim::ThingRef& thing, Vec position) {
  if (const Key key = key_for(thing); known_.erase(key) > 0) changes.push_back({key, position});
}

void ScriptContext::forget_all() {
  known_.clear();
  changes.clear();
}

std::optional<sim::ThingRef> ScriptContext::find(Key key) const {
  if (is_players(key)) {
    const sim::Player* player = world->player(static_cast<Seat>(key / families));
    return player != nullptr ? std::optional<sim::ThingRef>(player->ref()) : std::nullopt;
  }
  const auto found = known_.find(key);
  return found != known_.end() ? std::optional(found->second) : std::nullopt;
}

sim::ThingRef ScriptContext::thing(Arguments& arguments) const {
  const std::optional<sim::ThingRef> found = find(arguments.integer());
  if (!found) arguments.refuse("this thing is gone; test its `alive` first");
  return *found;
}

sim::Actor* ScriptContext::actor_of(const sim::ThingRef& thing) const {
  const auto* entity = std::get_if<sim::EntityRef>(&thing);
  if (entity == nullptr) return nullptr;
  const std::optional<Seat> seat = entity->seat();
  return seat ? world->player(*seat) : world->actor(*entity);
}

Vec ScriptContext::position_of(const sim::ThingRef& thing) const {
  if (const auto* bullet = std::get_if<sim::BulletRef>(&thing)) {
    const auto row = sim::find_row(*world, *bullet);
    return row ? sim::position_of(*row) : Vec{};
  }
  const sim::Actor* actor = actor_of(thing);
  return actor != nullptr ? actor->body.position
                          : world->pickup(std::get<sim::EntityRef>(thing))->position;
}

Fixed ScriptContext::radius_of(const sim::ThingRef& thing) const {
  if (const auto* bullet = std::get_if<sim::BulletRef>(&thing)) {
    const sim::BulletLife& life = *sim::find_bullet(*world, *bullet);
    return game.bullets[life.launch.kind].ballistics.phases[life.phase()].radius;
  }
  const auto& entity = std::get<sim::EntityRef>(thing);
  if (entity.seat()) return game.player.build.radius;
  return entity.kind < game.enemies.size() ? game.enemies[entity.kind].build.radius
                                           : game.pickups[entity.kind - game.enemies.size()].radius;
}

std::optional<KindId> ScriptContext::kind_of(const sim::ThingRef& thing) const {
  if (const auto* bullet = std::get_if<sim::BulletRef>(&thing))
    return sim::find_bullet(*world, *bullet)->launch.kind;
  const auto& entity = std::get<sim::EntityRef>(thing);
  return entity.seat() ? std::nullopt : std::optional(game.bullets.size() + entity.kind);
}

std::pair<sim::PoolIndex, sim::Source> ScriptContext::source_of(
    const std::optional<sim::ThingRef>& thing) const {
  if (!thing) return {sim::World::enemy_pool, {}};
  if (const auto* bullet = std::get_if<sim::BulletRef>(&*thing))
    return {bullet->pool, sim::find_bullet(*world, *bullet)->source};
  const auto& owner = std::get<sim::EntityRef>(*thing);
  const sim::Actor* actor = actor_of(owner);
  if (actor == nullptr) return {sim::World::enemy_pool, {}};
  const std::optional<Seat> seat = owner.seat();
  return {seat ? world->player(*seat)->pool : sim::World::enemy_pool,
          {.owner = owner, .damage = actor->stats.damage}};
}

Vec ScriptContext::inside(Vec point, Fixed radius) const {
  const Arena& arena = world->game.arena;
  const auto within = [radius](Fixed value, Fixed side) {
    return std::clamp(value, radius, side - radius);
  };
  return arena.snap({within(point.x, arena.size().x), within(point.y, arena.size().y)});
}

}  // namespace volley::script

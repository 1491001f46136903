// The natives behind `pool`, and the beginnings and ends of lives.

#include "server/script/script_context.hpp"
#include "server/sim/bullets/lifecycle.hpp"
#include "server/sim/bullets/redirection.hpp"
#include "server/sim/entities/lifecycle.hpp"
#include "server/sim/entities/parts/ownership.hpp"
#include "server/sim/entities/places.hpp"

namespace volley::script {
namespace {

template <class Kind>
void append_kind(lua_State* lua, std::string_view type, const Kind& kind) {
  lua_newtable(lua);
  set_field(lua, "name", kind.name);
  set_field(lua, "type", type);
  if (!kind.script.file.empty()) set_field(lua, "file", kind.script.file);
  set_field(lua, "is_released_outside", kind.script.is_released_outside);
  lua_newtable(lua);
  for (const sim::Property& property : kind.script.properties) {
    lua_newtable(lua);
    set_field(lua, "name", property.name);
    set_field(lua, "where", property.where);
    std::visit([lua](const auto& value) { set_field(lua, "value", value); }, property.value);
    append(lua);
  }
  lua_setfield(lua, -2, "overrides");
  append(lua);
}

int list_kinds(ScriptContext& context, Arguments& in) {
  lua_newtable(in.lua);
  for (const sim::BulletKind& kind : context.game.bullets) append_kind(in.lua, "bullet", kind);
  for (const sim::EntityKind& kind : context.game.non_player_kinds())
    append_kind(in.lua, name_of(kind.preset), kind);
  return 1;
}

std::optional<sim::ThingRef> take_at(ScriptContext& context, KindId kind,
                                     const std::optional<sim::ThingRef>& owner, Vec point) {
  sim::World& world = *context.world;
  if (kind < context.game.bullets.size()) {
    const auto [pool, source] = context.source_of(owner);
    const std::optional<Vec> place = context.open_point(point);
    if (!place) return std::nullopt;
    const auto bullet = sim::launch_bullet(
        world, pool, pool::Cap::soft,
        {.kind = static_cast<BulletKindIndex>(kind), .origin = *place, .source = source});
    if (bullet) sim::redirect_bullet(world, *bullet, {.is_at_rest = true});
    return bullet;
  }
  const auto index = static_cast<sim::KindIndex>(kind - context.game.bullets.size());
  const auto place = sim::open_place_for(world, context.game.entities[index], point);
  const sim::Entity entity = place ? sim::spawn_entity(world, index, *place) : sim::Entity();
  if (!entity) return std::nullopt;
  if (owner) sim::parts::Ownership::adopt(world, entity, context.source_of(owner).first);
  return entity.ref();
}

int take_thing(ScriptContext& context, Arguments& in) {
  const auto kind = static_cast<KindId>(in.integer());
  const auto owner = in.has_next() ? std::optional(context.thing(in)) : std::nullopt;
  const Vec origin = in.has_next() ? context.position_of(context.thing(in)) : Vec{};
  const auto taken = take_at(context, kind, owner, origin + in.point());
  return taken ? in.results(context.known.introduce(*taken)) : 0;
}

int release_thing(ScriptContext& context, Arguments& in) {
  const auto thing = context.find(in.integer());
  if (!thing) return in.results(false);
  if (const auto* bullet = std::get_if<sim::BulletRef>(&*thing))
    return in.results(sim::retire_bullet(*context.world, *bullet));
  const auto& entity = std::get<sim::EntityRef>(*thing);
  if (entity.seat) in.refuse("a player is no pooled thing; use hurt to kill one");
  sim::release_entity(*context.world, entity);
  return in.results(true);
}

// The arguments start with a kind, or with nil and a player.
template <class Use>
int with_pool(ScriptContext& context, Arguments& in, Use use) {
  sim::World& world = *context.world;
  if (!in.has_next()) return use(world.pools[context.source_of(context.thing(in)).first]->bullets);
  const auto kind = static_cast<KindId>(in.integer());
  std::ignore = in.has_next();
  if (kind < world.kind_pools.size()) {
    if (!world.kind_pools[kind]) {
      in.refuse("bullets of the kind \"" + context.game.bullets[kind].name +
                "\" are counted only by owner; give the kind a max or a script, or ask for a "
                "player's pool");
    }
    return use(*world.kind_pools[kind]);
  }
  return use(*world.entities[kind - world.kind_pools.size()]);
}

int pool_stats(ScriptContext& context, Arguments& in) {
  return with_pool(context, in, [&](const auto& pool) {
    const pool::Stats& stats = pool.stats();
    return in.results(stats.active, stats.parked, stats.created, stats.discarded);
  });
}

int prewarm_pool(ScriptContext& context, Arguments& in) {
  return with_pool(context, in, [&](auto& pool) {
    pool.prewarm(in.count("the count", 0, sim::max_kind_size));
    return 0;
  });
}

int set_pool_max(ScriptContext& context, Arguments& in) {
  return with_pool(context, in, [&]<class Pool>(Pool& pool) {
    if constexpr (std::is_same_v<Pool, sim::BulletPool>) {
      pool.set_max(in.count("the max", 0, sim::Modifiers::max_caps));
    } else {
      const std::int32_t most = in.count("the max", 0, sim::max_kind_size);
      pool.set_both_caps(most == 0 ? sim::max_kind_size : most);
    }
    return 0;
  });
}

// Returns one flat list: each key, and then the x and y of its end, or false twice if it has begun.
// Returns nil if there are no changes.
int take_changes(ScriptContext& context, Arguments& in) {
  if (context.known.changes.empty()) return 0;
  lua_createtable(in.lua, static_cast<int>(3 * context.known.changes.size()), 0);
  lua_Integer index = 0;
  const auto append = [&](const auto& value) {
    push(in.lua, value);
    lua_rawseti(in.lua, -2, ++index);
  };
  for (const auto& [key, end] : context.known.changes) {
    append(key);
    if (end) {
      append(end->x);
      append(end->y);
    } else {
      append(false);
      append(false);
    }
  }
  context.known.changes.clear();
  return 1;
}

constexpr auto all_pool_natives = std::to_array<NamedNative>({
    {"kinds", list_kinds, false},
    {"take", take_thing},
    {"release", release_thing},
    {"stats", pool_stats},
    {"prewarm", prewarm_pool},
    {"set_max", set_pool_max},
    {"take_changes", take_changes},
});

}  // namespace

std::span<const NamedNative> pool_natives() { return all_pool_natives; }

}  // namespace volley::script

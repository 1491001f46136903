// The natives behind `world`.

#include "server/script/query.hpp"
#include "server/sim/entities/places.hpp"

namespace volley::script {
namespace {

Query read_query(Arguments& in) {
  const Vec centre = in.point();
  const Fixed radius = in.length("radius");
  const auto selection = static_cast<std::uint64_t>(in.integer());
  return {centre,
          radius,
          selection >> 32 != 0,
          selection & UINT16_MAX,
          selection >> 16 & UINT16_MAX,
          in.flag() ? Query::Order::by_id : Query::Order::nearest_first};
}

int nearest_thing(ScriptContext& context, Arguments& in) {
  const std::optional<sim::ThingRef> thing = find_nearest(context, read_query(in));
  return thing ? in.results(context.known.introduce(*thing)) : 0;
}

int find_near(ScriptContext& context, Arguments& in) {
  const std::vector<sim::ThingRef> things = find_things(context, read_query(in));
  lua_createtable(in.lua, static_cast<int>(things.size()), 0);
  lua_Integer index = 0;
  for (const sim::ThingRef& thing : things) {
    push(in.lua, context.known.introduce(thing));
    lua_rawseti(in.lua, -2, ++index);
  }
  return 1;
}

int arena_size(ScriptContext& context, Arguments& in) {
  const Vec size = context.world->game.arena.size();
  return in.results(size.x, size.y);
}

int is_open(ScriptContext& context, Arguments& in) {
  const Vec point = in.point();
  // A body that only touches a wall is clear of it.
  const Fixed radius = in.length("radius");
  return in.results(context.world->obstacles.has_room(
      radius > Fixed{} ? Box{point, point}.grown(radius) : Box::around(point, point)));
}

int can_see(ScriptContext& context, Arguments& in) {
  const Vec from = context.inside(in.point());
  return in.results(context.world->obstacles.can_see(from, context.inside(in.point()), no_side));
}

int random_point(ScriptContext& context, Arguments& in) {
  const Vec size = context.world->game.arena.size();
  const Fixed radius = std::min({in.length("radius"), size.x / 2, size.y / 2});
  const Vec point = sim::choose_point(*context.world, {}, radius);
  return in.results(point.x, point.y);
}

constexpr auto all_world_natives = std::to_array<NamedNative>({
    {"near", find_near},
    {"nearest", nearest_thing},
    {"size", arena_size},
    {"is_open", is_open},
    {"can_see", can_see},
    {"random_point", random_point},
});

}  // namespace

std::span<const NamedNative> world_natives() { return all_world_natives; }

}  // namespace volley::script

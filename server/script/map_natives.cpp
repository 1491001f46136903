// The natives that look at the level: rays, paths and the map's objects.
#include "server/script/query.hpp"
#include "server/sim/collision/sweep.hpp"
#include "server/sim/entities/placements.hpp"

namespace volley::script {
namespace {

// Returns where the ray stops, and what stops it unless that is a wall. With a shooter, the living
// that its bullets would hit stop it too.
int cast_ray(ScriptContext& context, Arguments& in) {
  sim::World& world = *context.world;
  const Vec from = context.inside(in.point());
  const Vec to = in.point();
  const auto shooter = in.has_next() ? std::optional(context.thing(in)) : std::nullopt;
  const auto [pool, source] = context.source_of(shooter);
  const Side side = shooter ? world.pools[pool]->allegiance.side : no_side;

  const std::optional<Obstruction> obstruction = world.obstacles.cast(from, to, side);
  const Vec step = (obstruction ? obstruction->stop.point : to) - from;
  sim::Entity first = obstruction && obstruction->blocker != EntityId{}
                          ? context.entity_with_id(obstruction->blocker)
                          : sim::Entity();
  Moment earliest = whole_tick;
  const std::size_t bullets = context.game.bullets.size();
  const Query around{from + step / 2, length_of(step) / 2 + Fixed::units(1), true, bullets,
                     bullets + context.game.first_class()};
  for (const sim::ThingRef& thing :
       shooter ? find_things(context, around) : std::vector<sim::ThingRef>()) {
    const sim::Entity target = context.entity_of(thing);
    if (target.health() == 0 || target.allegiance().side == side || target.ref() == source.owner)
      continue;
    const auto [radius, half] = world.shape_of(target);
    const Vec offset = from - target.position();
    const auto moment = target.kind().is_box() ? sim::first_touch(offset, step, {}, half)
                                               : sim::first_touch(offset, step, radius);
    if (!moment || *moment >= earliest) continue;
    earliest = *moment;
    first = target;
  }
  if (!obstruction && !first) return 0;
  const Vec end = from + scaled(step, earliest, whole_tick);
  return in.results(end.x, end.y, length_of(end - from),
                    first ? std::optional(context.known.introduce(first.ref())) : std::nullopt);
}

template <class Point>
void append_point(lua_State* lua, const Point& point) {
  lua_newtable(lua);
  set_field(lua, "x", point.x);
  set_field(lua, "y", point.y);
  append(lua);
}

int plan_path(ScriptContext& context, Arguments& in) {
  const sim::World& world = *context.world;
  const Vec from = context.inside(in.point());
  const Vec to = in.point();
  if (context.inside(to) != to) return 0;
  const NodeGrid grid = NodeGrid::covering(world.game.arena.size(), world.game.path_cell,
                                           std::min(in.length("radius"), max_radius));
  const auto corners = find_path(world.obstacles, grid, from, to);
  if (!corners) return 0;
  lua_newtable(in.lua);
  for (const Vec corner : *corners) append_point(in.lua, corner);
  return 1;
}

void push_object(lua_State* lua, const sim::MapObject& object) {
  lua_newtable(lua);
  set_field(lua, "id", object.id);
  set_field(lua, "name", object.name);
  set_field(lua, "class", object.class_name);
  set_field(lua, "layer", object.layer);
  set_field(lua, "x", object.centre.x);
  set_field(lua, "y", object.centre.y);
  set_field(lua, "width", object.size.x);
  set_field(lua, "height", object.size.y);
  set_field(lua, "rotation", object.rotation);
  if (!object.points.empty()) {
    lua_newtable(lua);
    for (const sim::MapObject::Point& point : object.points) append_point(lua, point);
    lua_setfield(lua, -2, "points");
  }
  lua_newtable(lua);
  for (const sim::Property& property : object.properties)
    std::visit([&](const auto& value) { set_field(lua, property.name.c_str(), value); },
               property.value);
  lua_setfield(lua, -2, "properties");
}

// The arguments are a class, a name and a layer, each of which may be nil.
int list_objects(ScriptContext& context, Arguments& in) {
  const auto next = [&](std::string_view key) {
    return in.has_next() ? in.text(key) : std::string_view();
  };
  const std::array wanted{next("class"), next("name"), next("layer")};
  lua_newtable(in.lua);
  if (!context.world->game.objects) return 1;
  for (const sim::MapObject& object : *context.world->game.objects) {
    const auto is = [&](std::size_t at, std::string_view word) {
      return wanted[at].data() == nullptr || wanted[at] == word;
    };
    if (!is(0, object.class_name) || !is(1, object.name) || !is(2, object.layer)) continue;
    push_object(in.lua, object);
    append(in.lua);
  }
  return 1;
}

int object_of(ScriptContext& context, Arguments& in) {
  const sim::Entity entity = context.entity(in);
  const sim::Placed* placed = entity.find<sim::Placed>();
  if (placed == nullptr || !placed->object) return 0;
  push_object(in.lua, (*context.world->game.objects)[*placed->object]);
  return 1;
}

constexpr auto all_map_natives = std::to_array<NamedNative>({
    {"raycast", cast_ray},
    {"path", plan_path},
    {"objects", list_objects},
    {"object_of", object_of},
});

}  // namespace

std::span<const NamedNative> map_natives() { return all_map_natives; }

}  // namespace volley::script

// The natives behind the fields and methods that bullets and entities share.

#include <cmath>

#include "protocol/motion/drift.hpp"
#include "server/script/script_context.hpp"
#include "server/sim/bullets/lifecycle.hpp"
#include "server/sim/bullets/redirection.hpp"
#include "server/sim/entities/parts/ownership.hpp"
#include "server/sim/entities/places.hpp"

namespace volley::script {
namespace {

int identify(ScriptContext& context, Arguments& in) {
  const Key key = in.integer();
  const auto thing = context.find(key);
  return thing ? in.results(context.known.assign_id(key), context.kind_of(*thing)) : 0;
}

int is_alive(ScriptContext& context, Arguments& in) {
  const auto thing = context.find(in.integer());
  const sim::Entity entity = thing ? context.entity_of(*thing) : sim::Entity();
  return in.results(thing && (!entity || entity.alive()));
}

int get_place(ScriptContext& context, Arguments& in) {
  const Vec position = context.position_of(context.thing(in));
  return in.results(position.x, position.y);
}

int get_angle(ScriptContext& context, Arguments& in) {
  const sim::ThingRef thing = context.thing(in);
  if (const auto* bullet = std::get_if<sim::BulletRef>(&thing)) {
    const sim::BulletLife& life = *sim::find_bullet(*context.world, *bullet);
    return in.results(life.heading(context.world->tick));
  }
  return in.results(context.entity_of(thing).aim());
}

int get_owner(ScriptContext& context, Arguments& in) {
  const sim::ThingRef thing = context.thing(in);
  if (const sim::Entity entity = context.entity_of(thing)) {
    const std::optional<Seat> seat = sim::parts::Ownership::owner_of(entity);
    return seat ? in.results(KnownThings::key_of(*seat)) : 0;
  }
  const auto [pool, source] = context.source_of(thing);
  if (const auto seat = context.world->pools[pool]->credited())
    return in.results(KnownThings::key_of(*seat));
  if (!context.world->find_in_play(source.owner)) return 0;
  return in.results(context.known.introduce(source.owner));
}

// Returns false, with nothing moved, if the place is outside the arena and the last argument says
// that the thing is released there.
int move_thing(ScriptContext& context, Arguments& in) {
  sim::World& world = *context.world;
  const sim::ThingRef thing = context.thing(in);
  const Vec point = in.point();
  if (in.flag() && !world.game.arena.bounds().holds(point)) return in.results(false);
  const sim::Entity entity = context.entity_of(thing);
  std::optional<Vec> place;
  if (!entity) {
    place = context.open_point(point);
  } else if (entity.seat()) {
    place = sim::open_place_for(world, world.build_of(entity).radius, point);
  } else {
    place = sim::open_place_for(world, entity.kind(), point);
  }
  if (place && entity) {
    sim::teleport(world, entity, *place);
  } else if (place) {
    sim::redirect_bullet(world, std::get<sim::BulletRef>(thing), {.origin = place});
  }
  return in.results(true);
}

int set_course(ScriptContext& context, Arguments& in) {
  sim::World& world = *context.world;
  const sim::ThingRef thing = context.thing(in);
  const Angle angle = in.angle();
  const auto speed = in.has_next()
                         ? std::optional(in.speed(context.game.tick_rate, drift_speed(max_speed)))
                         : std::nullopt;
  if (const auto* bullet = std::get_if<sim::BulletRef>(&thing)) {
    const sim::BulletLife& life = *sim::find_bullet(world, *bullet);
    const bool stops = speed == Fixed{};
    if (speed && !stops &&
        !is_free(context.game.bullets[life.launch.kind].ballistics.phases[life.phase()].movement))
      in.refuse("this bullet's movement sets its speed; give only the angle");
    sim::redirect_bullet(world, *bullet, {.angle = angle, .speed = speed, .is_at_rest = stops});
    return 0;
  }
  sim::set_course(world, context.entity_of(thing), angle, speed);
  return 0;
}

int set_owner(ScriptContext& context, Arguments& in) {
  const sim::Entity entity = context.entity(in);
  std::optional<Seat> owner;
  if (in.has_next()) owner = context.player(in).seat;
  sim::parts::Ownership::set_owner(*context.world, entity, owner);
  return 0;
}

// Returns nothing for one whose owner is on no team.
int get_side(ScriptContext& context, Arguments& in) {
  const sim::ThingRef thing = context.thing(in);
  const sim::Entity entity = context.entity_of(thing);
  const Side team = (entity ? entity.allegiance()
                            : context.world->pools[context.source_of(thing).first]->allegiance)
                        .team;
  const std::vector<std::string> names = sim::Game::side_names(context.game.teams);
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (sim::Game::side_at(at, context.game.teams.size()).team == team)
      return in.results(names[at]);
  }
  return 0;
}

int set_side(ScriptContext& context, Arguments& in) {
  const sim::Entity entity = context.entity(in);
  const std::size_t index = in.choice("team", sim::Game::side_names(context.game.teams));
  sim::parts::Ownership::set_team(*context.world, entity,
                                  sim::Game::side_at(index, context.game.teams.size()));
  return 0;
}

int get_net_id(ScriptContext& context, Arguments& in) {
  const sim::ThingRef thing = context.thing(in);
  if (const sim::Entity entity = context.entity_of(thing)) return in.results(entity.id().value);
  return in.results(
      sim::find_bullet(*context.world, std::get<sim::BulletRef>(thing))->launch.id.value);
}

int find_by_net_id(ScriptContext& context, Arguments& in) {
  const auto id = static_cast<std::uint32_t>(in.integer());
  if (!in.flag()) {
    const sim::Entity entity = context.entity_with_id({id});
    return entity ? in.results(context.known.introduce(entity.ref())) : 0;
  }
  const auto& pools = context.world->pools;
  for (sim::PoolIndex index = 0; index < pools.size(); ++index) {
    for (pool::Row row = 0; pools[index] && row < pools[index]->bullets.size(); ++row) {
      const sim::BulletPool& bullets = pools[index]->bullets;
      if (bullets.at<sim::column::Life>(row).launch.id.value == id)
        return in.results(
            context.known.introduce(sim::BulletRef{index, bullets.handle_at(row), row}));
    }
  }
  return 0;
}

int get_velocity(ScriptContext& context, Arguments& in) {
  const Vec step = context.entity(in).velocity();
  const double ticks = context.game.tick_rate;
  return in.results(step.x.to_double() * ticks, step.y.to_double() * ticks);
}

int get_size(ScriptContext& context, Arguments& in) {
  const auto [radius, half] = context.world->shape_of(context.entity(in));
  return in.results((radius + half.x) * 2, (radius + half.y) * 2);
}

constexpr auto all_thing_natives = std::to_array<NamedNative>({
    {"set_owner", set_owner},
    {"side", get_side},
    {"set_side", set_side},
    {"net_id", get_net_id},
    {"find_by_net_id", find_by_net_id},
    {"velocity", get_velocity},
    {"extent", get_size},
    {"identify", identify},
    {"is_alive", is_alive},
    {"place", get_place},

    {"angle", get_angle},
    {"owner", get_owner},
    {"move", move_thing},
    {"set_course", set_course},
});

}  // namespace

std::span<const NamedNative> thing_natives() { return all_thing_natives; }

}  // namespace volley::script

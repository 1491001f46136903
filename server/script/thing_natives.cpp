// The natives behind the fields and methods of bullets, enemies, pickups and players.

#include <cmath>

#include "protocol/motion/drift.hpp"
#include "server/script/script_context.hpp"
#include "server/sim/bullets/lifecycle.hpp"
#include "server/sim/bullets/redirection.hpp"
#include "server/sim/collision/hits.hpp"
#include "server/sim/entities/parts/tactics.hpp"
#include "server/sim/entities/players.hpp"

namespace volley::script {
namespace {

using sim::parts::Stats;
using sim::parts::Weapons;

// The runtime offers each native only on the types of thing that have the parts it needs.
sim::Entity next_entity(ScriptContext& context, Arguments& in) {
  return context.entity_of(context.thing(in));
}

sim::Player& next_player(ScriptContext& context, Arguments& in) {
  return *context.world->player(next_entity(context, in).seat().value_or(0));
}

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
    return in.results(life.state != nullptr ? life.state->angle : life.launch.angle);
  }
  return in.results(context.entity_of(thing).aim());
}

int get_owner(ScriptContext& context, Arguments& in) {
  const auto [pool, source] = context.source_of(context.thing(in));
  if (const auto seat = context.world->pools[pool]->credited())
    return in.results(KnownThings::key_of(*seat));
  if (!context.world->find_in_play(source.owner)) return 0;
  return in.results(context.known.introduce(source.owner));
}

int get_health(ScriptContext& context, Arguments& in) {
  const sim::Entity entity = next_entity(context, in);
  return in.results(entity.health(), entity.kind().full_health);
}

int set_health(ScriptContext& context, Arguments& in) {
  const sim::Entity entity = next_entity(context, in);
  const std::int32_t health = in.count("health", 1, UINT16_MAX);
  if (!entity.alive()) in.refuse("the dead have no health; a player can be revived");
  entity.health() = static_cast<sim::Health>(health);
  return 0;
}

int get_record(ScriptContext& context, Arguments& in) {
  const sim::Player& player = next_player(context, in);
  const auto& teams = context.game.teams;
  return in.results(player.seat, player.kills, player.deaths,
                    teams.empty() ? nullptr : &teams[player.team]);
}

int set_team(ScriptContext& context, Arguments& in) {
  sim::Player& player = next_player(context, in);
  const Team team = in.choice("team", context.game.teams);
  if (team != player.team) sim::change_team(*context.world, player, team);
  return 0;
}

// Returns false, with nothing moved, if the place is outside the arena and the last argument says
// that the thing is released there.
int move_thing(ScriptContext& context, Arguments& in) {
  sim::World& world = *context.world;
  const sim::ThingRef thing = context.thing(in);
  const Vec point = in.point();
  if (in.flag() && !world.game.arena.bounds().holds(point)) return in.results(false);
  const sim::Entity entity = context.entity_of(thing);
  const auto place = context.open_place(point, entity ? entity.kind().wall_radius() : Fixed{});
  if (place && entity) {
    sim::teleport(world, entity, *place);
  } else if (place) {
    sim::redirect_bullet(world, std::get<sim::BulletRef>(thing), {.origin = place});
  }
  return in.results(true);
}

std::optional<Fixed> next_speed(const ScriptContext& context, Arguments& in) {
  if (!in.has_next()) return std::nullopt;
  const double per_tick = Fixed::one / static_cast<double>(context.game.tick_rate);
  const double most = std::floor(drift_speed(max_speed).raw / per_tick);
  return Fixed{static_cast<std::int32_t>(std::lround(in.number("speed", 0, most) * per_tick))};
}

int set_course(ScriptContext& context, Arguments& in) {
  sim::World& world = *context.world;
  const sim::ThingRef thing = context.thing(in);
  const Angle angle = in.angle();
  const std::optional<Fixed> speed = next_speed(context, in);
  if (const auto* bullet = std::get_if<sim::BulletRef>(&thing)) {
    const sim::BulletLife& life = *sim::find_bullet(world, *bullet);
    const bool stops = speed == Fixed{};
    if (speed && !stops &&
        context.game.bullets[life.launch.kind].ballistics.phases[life.phase()].movement !=
            Movement::straight)
      in.refuse("this bullet's movement sets its speed; give only the angle");
    sim::redirect_bullet(world, *bullet, {.angle = angle, .speed = speed, .is_at_rest = stops});
    return 0;
  }
  sim::set_course(world, context.entity_of(thing), angle, speed);
  return 0;
}

int roam(ScriptContext& context, Arguments& in) {
  sim::parts::Tactics::roam(*context.world, next_entity(context, in));
  return 0;
}

int hurt_entity(ScriptContext& context, Arguments& in) {
  const sim::EntityRef target = next_entity(context, in).ref();
  const auto damage = static_cast<sim::Health>(
      std::lround(std::min<double>(in.number("damage", 0, HUGE_VAL), UINT16_MAX)));
  const auto by = in.has_next() ? std::optional(context.thing(in)) : std::nullopt;
  sim::hurt_by_rule(*context.world, context.rules, context.source_of(by).first, target, damage);
  return 0;
}

int revive_player(ScriptContext& context, Arguments& in) {
  sim::Player& player = next_player(context, in);
  if (context.world->entity_of(player).alive()) return in.results(false);
  sim::revive(*context.world, player);
  return in.results(true);
}

int give_weapon(ScriptContext& context, Arguments& in) {
  const sim::Entity entity = next_entity(context, in);
  const WeaponIndex weapon = in.choice("weapon", context.game.weapons, &Weapon::name);
  return in.results(Weapons::give(*context.world, entity, weapon));
}

int take_weapon(ScriptContext& context, Arguments& in) {
  const sim::Entity entity = next_entity(context, in);
  const WeaponIndex weapon = in.choice("weapon", context.game.weapons, &Weapon::name);
  return in.results(Weapons::take(*context.world, entity, weapon));
}

int add_effect(ScriptContext& context, Arguments& in) {
  const sim::Entity entity = next_entity(context, in);
  const sim::EffectIndex effect = in.choice("effect", context.game.effects, &sim::Effect::name);
  if (entity.alive()) Stats::apply_effect(*context.world, entity, effect);
  return 0;
}

// Works on a dead player too, who may keep the modifiers for the next life.
int add_modifiers(ScriptContext& context, Arguments& in) {
  const sim::Entity entity = next_entity(context, in);
  constexpr double most_caps = sim::Modifiers::max_caps;
  Stats::add_modifiers(
      *context.world, entity,
      {in.ratio("damage"), in.ratio("rate"), in.ratio("speed"),
       in.count("pellets", -max_pellets, max_pellets), in.count("caps", -most_caps, most_caps)});
  return 0;
}

constexpr auto all_thing_natives = std::to_array<NamedNative>({
    {"identify", identify},
    {"is_alive", is_alive},
    {"place", get_place},
    {"angle", get_angle},
    {"owner", get_owner},
    {"health", get_health},
    {"set_health", set_health},
    {"record", get_record},
    {"set_team", set_team},
    {"move", move_thing},
    {"set_course", set_course},
    {"roam", roam},
    {"hurt", hurt_entity},
    {"revive", revive_player},
    {"give_weapon", give_weapon},
    {"take_weapon", take_weapon},
    {"add_effect", add_effect},
    {"add_modifiers", add_modifiers},
});

}  // namespace

std::span<const NamedNative> thing_natives() { return all_thing_natives; }

}  // namespace volley::script

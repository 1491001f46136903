// The natives behind the fields and methods of bullets, enemies, pickups and players.

#include <cmath>

#include "server/script/script_context.hpp"
#include "server/sim/bullets/lifecycle.hpp"
#include "server/sim/bullets/redirection.hpp"
#include "server/sim/collision/hits.hpp"
#include "server/sim/entities/effects.hpp"
#include "server/sim/entities/pickups.hpp"
#include "server/sim/entities/players.hpp"
#include "server/sim/entities/weapons.hpp"

namespace volley::script {
namespace {

// The runtime offers each native only on the types of thing that it suits.
sim::EntityRef next_entity(ScriptContext& context, Arguments& in) {
  return std::get<sim::EntityRef>(context.thing(in));
}
sim::Actor& next_actor(ScriptContext& context, Arguments& in) {
  return *context.actor_of(context.thing(in));
}
sim::Player& next_player(ScriptContext& context, Arguments& in) {
  return static_cast<sim::Player&>(next_actor(context, in));
}

int identify(ScriptContext& context, Arguments& in) {
  const auto thing = context.find(in.integer());
  return thing ? in.results(true, context.kind_of(*thing)) : 0;
}

int is_alive(ScriptContext& context, Arguments& in) {
  const auto thing = context.find(in.integer());
  const sim::Actor* actor = thing ? context.actor_of(*thing) : nullptr;
  return in.results(thing && (actor == nullptr || actor->alive()));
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
  const sim::Actor* actor = context.actor_of(thing);
  return in.results(actor != nullptr
                        ? actor->aim
                        : context.world->pickup(std::get<sim::EntityRef>(thing))->state.heading);
}

int get_owner(ScriptContext& context, Arguments& in) {
  const auto [pool, source] = context.source_of(context.thing(in));
  if (const auto seat = context.world->pools[pool]->credited())
    return in.results(ScriptContext::key_of(*seat));
  return context.world->actor(source.owner) != nullptr ? in.results(context.introduce(source.owner))
                                                       : 0;
}

int get_health(ScriptContext& context, Arguments& in) {
  const sim::EntityRef ref = next_entity(context, in);
  return in.results(context.actor_of(ref)->health, ref.seat()
                                                       ? context.game.player.health
                                                       : context.game.enemies[ref.kind].health);
}

int set_health(ScriptContext& context, Arguments& in) {
  sim::Actor& actor = next_actor(context, in);
  const std::int32_t health = in.count("health", 1, UINT16_MAX);
  if (!actor.alive()) in.refuse("the dead have no health; a player can be revived");
  actor.health = static_cast<sim::Health>(health);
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

// False, with nothing moved, if the place is outside and the thing may not stop at the edge.
int move_thing(ScriptContext& context, Arguments& in) {
  sim::World& world = *context.world;
  const sim::ThingRef thing = context.thing(in);
  const Vec point = in.point();
  if (in.flag() && !world.game.arena.bounds().holds(point)) return in.results(false);
  if (const auto* bullet = std::get_if<sim::BulletRef>(&thing)) {
    sim::redirect_bullet(world, *bullet, {.origin = context.inside(point, {})});
  } else if (sim::Actor* actor = context.actor_of(thing)) {
    actor->body = {.position = context.inside(point, context.radius_of(thing))};
    world.targets.note_unindexed(std::get<sim::EntityRef>(thing));
  } else {
    sim::Pickup& pickup = *world.pickup(std::get<sim::EntityRef>(thing));
    sim::set_pickup_course(world, pickup, point, pickup.state.heading, pickup.state.speed);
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
  const auto& entity = std::get<sim::EntityRef>(thing);
  if (sim::Pickup* pickup = world.pickup(entity)) {
    sim::set_pickup_course(world, *pickup, pickup->position, angle,
                           speed.value_or(pickup->state.speed));
    return 0;
  }
  sim::Enemy& enemy = *world.enemies[entity.kind]->get(entity.handle);
  enemy.stride = polar(speed.value_or(context.game.enemies[entity.kind].build.speed), angle);
  enemy.is_driven = true;
  return 0;
}

int roam(ScriptContext& context, Arguments& in) {
  auto& enemy = static_cast<sim::Enemy&>(next_actor(context, in));
  enemy.is_driven = false;
  enemy.next_decision = context.world->tick;
  return 0;
}

int hurt_actor(ScriptContext& context, Arguments& in) {
  const sim::EntityRef target = next_entity(context, in);
  const auto damage = static_cast<sim::Health>(
      std::lround(std::min<double>(in.number("damage", 0, HUGE_VAL), UINT16_MAX)));
  const auto by = in.has_next() ? std::optional(context.thing(in)) : std::nullopt;
  sim::hurt_by_rule(*context.world, context.source_of(by).first, target, damage);
  return 0;
}

int revive_player(ScriptContext& context, Arguments& in) {
  sim::Player& player = next_player(context, in);
  if (player.alive()) return in.results(false);
  sim::revive(*context.world, player);

  return in.results(true);
}

int give_weapon(ScriptContext& context, Arguments& in) {
  sim::Actor& actor = next_actor(context, in);
  return in.results(sim::give_weapon(context.game, actor,
                                     in.choice("weapon", context.game.weapons, &Weapon::name)));
}

int take_weapon(ScriptContext& context, Arguments& in) {
  sim::Actor& actor = next_actor(context, in);
  const WeaponIndex weapon = in.choice("weapon", context.game.weapons, &Weapon::name);
  return in.results(actor.arms.erase_if([weapon](const Arm& arm) { return arm.weapon == weapon; }));
}

int add_effect(ScriptContext& context, Arguments& in) {
  const sim::EntityRef actor = next_entity(context, in);
  sim::apply_effect(*context.world, actor,
                    in.choice("effect", context.game.effects, &sim::Effect::name));
  return 0;
}

// For a dead player too, who may keep them.
int add_modifiers(ScriptContext& context, Arguments& in) {
  const sim::EntityRef ref = next_entity(context, in);
  constexpr double most_caps = sim::Modifiers::max_caps;
  const sim::Modifiers more{in.ratio("damage"), in.ratio("rate"), in.ratio("speed"),
                            in.count("pellets", -max_pellets, max_pellets),
                            in.count("caps", -most_caps, most_caps)};
  sim::Actor& actor = *context.actor_of(ref);
  actor.lasting = actor.lasting.with(more);
  sim::refresh_stats(*context.world, ref, actor);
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
    {"hurt", hurt_actor},
    {"revive", revive_player},
    {"give_weapon", give_weapon},
    {"take_weapon", take_weapon},
    {"add_effect", add_effect},
    {"add_modifiers", add_modifiers},
});

}  // namespace

std::span<const NamedNative> thing_natives() { return all_thing_natives; }

}  // namespace volley::script

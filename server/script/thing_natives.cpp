// The natives behind the fields and methods of bullets, enemies, pickups and players.

#include <cmath>

#include "server/script/stage.hpp"
#include "server/sim/bullets.hpp"
#include "server/sim/effects.hpp"
#include "server/sim/hits.hpp"
#include "server/sim/pickups.hpp"
#include "server/sim/players.hpp"
#include "server/sim/redirection.hpp"
#include "server/sim/weapons.hpp"

namespace volley::script {
namespace {

// The runtime offers each native only on the types of thing that it suits.
sim::EntityRef next_entity(Stage& stage, Arguments& in) {
  return std::get<sim::EntityRef>(stage.thing(in));
}
sim::Actor& next_actor(Stage& stage, Arguments& in) { return *stage.actor_of(stage.thing(in)); }
sim::Player& next_player(Stage& stage, Arguments& in) {
  return static_cast<sim::Player&>(next_actor(stage, in));
}

int identify(Stage& stage, Arguments& in) {
  const auto thing = stage.find(in.integer());
  return thing ? in.results(true, stage.kind_of(*thing)) : 0;
}

int is_alive(Stage& stage, Arguments& in) {
  const auto thing = stage.find(in.integer());
  const sim::Actor* actor = thing ? stage.actor_of(*thing) : nullptr;
  return in.results(thing && (actor == nullptr || actor->alive()));
}

int get_place(Stage& stage, Arguments& in) {
  const Vec position = stage.position_of(stage.thing(in));
  return in.results(position.x, position.y);
}

int get_angle(Stage& stage, Arguments& in) {
  const sim::ThingRef thing = stage.thing(in);
  if (const auto* bullet = std::get_if<sim::BulletRef>(&thing)) {
    const sim::BulletLife& life = *sim::find_bullet(*stage.world, *bullet);
    return in.results(life.mind != nullptr ? life.mind->angle : life.launch.angle);
  }
  const sim::Actor* actor = stage.actor_of(thing);
  return in.results(actor != nullptr
                        ? actor->aim
                        : stage.world->pickup(std::get<sim::EntityRef>(thing))->state.heading);
}

int get_owner(Stage& stage, Arguments& in) {
  const auto [pool, source] = stage.source_of(stage.thing(in));
  if (const auto seat = stage.world->pools[pool]->credited())
    return in.results(Stage::key_of(*seat));
  return stage.world->actor(source.owner) != nullptr ? in.results(stage.introduce(source.owner))
                                                     : 0;
}

int get_health(Stage& stage, Arguments& in) {
  const sim::EntityRef ref = next_entity(stage, in);
  return in.results(stage.actor_of(ref)->health,
                    ref.seat() ? stage.game.player.health : stage.game.enemies[ref.kind].health);
}

int set_health(Stage& stage, Arguments& in) {
  sim::Actor& actor = next_actor(stage, in);
  const std::int32_t health = in.count("health", 1, UINT16_MAX);
  if (!actor.alive()) in.refuse("the dead have no health; a player can be revived");
  actor.health = static_cast<sim::Health>(health);
  return 0;
}

int get_record(Stage& stage, Arguments& in) {
  const sim::Player& player = next_player(stage, in);
  const auto& teams = stage.game.teams;
  return in.results(player.seat, player.kills, player.deaths,
                    teams.empty() ? nullptr : &teams[player.team]);
}

int set_team(Stage& stage, Arguments& in) {
  sim::Player& player = next_player(stage, in);
  const Team team = in.choice("team", stage.game.teams);
  if (team != player.team) sim::change_team(*stage.world, player, team);
  return 0;
}

// False, with nothing moved, if the place is outside and the thing may not stop at the edge.
int move_thing(Stage& stage, Arguments& in) {
  sim::World& world = *stage.world;
  const sim::ThingRef thing = stage.thing(in);
  const Vec point = in.point();
  if (in.flag() && !world.game.arena.bounds().holds(point)) return in.results(false);
  if (const auto* bullet = std::get_if<sim::BulletRef>(&thing)) {
    sim::redirect_bullet(world, *bullet, {.origin = stage.inside(point, {})});
  } else if (sim::Actor* actor = stage.actor_of(thing)) {
    actor->body = {.position = stage.inside(point, stage.radius_of(thing))};
    world.targets.note_stray(std::get<sim::EntityRef>(thing));
  } else {
    sim::Pickup& pickup = *world.pickup(std::get<sim::EntityRef>(thing));
    sim::set_pickup_course(world, pickup, point, pickup.state.heading, pickup.state.speed);
  }
  return in.results(true);
}

std::optional<Fixed> next_speed(const Stage& stage, Arguments& in) {
  if (!in.has_next()) return std::nullopt;
  const double per_tick = Fixed::one / static_cast<double>(stage.game.tick_rate);
  const double most = std::floor(drift_speed(max_speed).raw / per_tick);
  return Fixed{static_cast<std::int32_t>(std::lround(in.number("speed", 0, most) * per_tick))};
}

int set_course(Stage& stage, Arguments& in) {
  sim::World& world = *stage.world;
  const sim::ThingRef thing = stage.thing(in);
  const Angle angle = in.angle();
  const std::optional<Fixed> speed = next_speed(stage, in);
  if (const auto* bullet = std::get_if<sim::BulletRef>(&thing)) {
    const sim::BulletLife& life = *sim::find_bullet(world, *bullet);
    const bool stops = speed == Fixed{};
    if (speed && !stops &&
        stage.game.bullets[life.launch.kind].ballistics.phases[life.phase()].movement !=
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
  enemy.stride = polar(speed.value_or(stage.game.enemies[entity.kind].build.speed), angle);
  enemy.is_driven = true;
  return 0;
}

int roam(Stage& stage, Arguments& in) {
  auto& enemy = static_cast<sim::Enemy&>(next_actor(stage, in));
  enemy.is_driven = false;
  enemy.next_thought = stage.world->tick;
  return 0;
}

int hurt_actor(Stage& stage, Arguments& in) {
  const sim::EntityRef target = next_entity(stage, in);
  const auto damage = static_cast<sim::Health>(
      std::lround(std::min<double>(in.number("damage", 0, HUGE_VAL), UINT16_MAX)));
  const auto by = in.has_next() ? std::optional(stage.thing(in)) : std::nullopt;
  sim::hurt_by_rule(*stage.world, stage.source_of(by).first, target, damage);
  return 0;
}

int revive_player(Stage& stage, Arguments& in) {
  sim::Player& player = next_player(stage, in);
  if (player.alive()) return in.results(false);
  sim::revive(*stage.world, player);

  return in.results(true);
}

int give_weapon(Stage& stage, Arguments& in) {
  sim::Actor& actor = next_actor(stage, in);
  return in.results(
      sim::give_weapon(stage.game, actor, in.choice("weapon", stage.game.weapons, &Weapon::name)));
}

int take_weapon(Stage& stage, Arguments& in) {
  sim::Actor& actor = next_actor(stage, in);
  const WeaponIndex weapon = in.choice("weapon", stage.game.weapons, &Weapon::name);
  return in.results(actor.arms.erase_if([weapon](const Arm& arm) { return arm.weapon == weapon; }));
}

int add_effect(Stage& stage, Arguments& in) {
  const sim::EntityRef actor = next_entity(stage, in);
  sim::apply_effect(*stage.world, actor,
                    in.choice("effect", stage.game.effects, &sim::Effect::name));
  return 0;
}

// For a dead player too, who may keep them.
int add_modifiers(Stage& stage, Arguments& in) {
  const sim::EntityRef ref = next_entity(stage, in);
  constexpr double most_caps = sim::Modifiers::max_caps;
  const sim::Modifiers more{in.ratio("damage"), in.ratio("rate"), in.ratio("speed"),
                            in.count("pellets", -max_pellets, max_pellets),
                            in.count("caps", -most_caps, most_caps)};
  sim::Actor& actor = *stage.actor_of(ref);
  actor.lasting = actor.lasting.with(more);
  sim::refresh_stats(*stage.world, ref, actor);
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

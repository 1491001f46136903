// The natives behind the fields and methods of what has health, weapons or a player.
#include <cmath>

#include <fmt/format.h>

#include "server/script/script_context.hpp"
#include "server/sim/collision/hits.hpp"
#include "server/sim/entities/parts/tactics.hpp"
#include "server/sim/entities/parts/walking.hpp"
#include "server/sim/entities/parts/weapons.hpp"
#include "server/sim/entities/players.hpp"

namespace volley::script {
namespace {

using sim::parts::Stats;
using sim::parts::Weapons;

// One of [entities] walks, and can be armed, only if its keys say so.
sim::Entity next_walker(ScriptContext& context, Arguments& in) {
  const sim::Entity entity = context.entity(in);
  if (entity.find<Weapons::State>() == nullptr)
    in.refuse(fmt::format("{} neither walks nor fires; give its kind a speed, a move or a weapon",
                          entity.kind().name));
  return entity;
}

int get_health(ScriptContext& context, Arguments& in) {
  const sim::Entity entity = context.entity(in);
  return in.results(entity.health(), context.world->build_of(entity).full_health);
}

int set_health(ScriptContext& context, Arguments& in) {
  const sim::Entity entity = context.entity(in);
  const std::int32_t health = in.count("health", 1, UINT16_MAX);
  if (!entity.alive()) in.refuse("the dead have no health; a player can be revived");
  if (!entity.kind().is_target())
    in.refuse(fmt::format("{} has no health; give its kind some", entity.kind().name));
  sim::set_health(*context.world, entity, static_cast<sim::Health>(health));
  return 0;
}

int get_record(ScriptContext& context, Arguments& in) {
  const sim::Player& player = context.player(in);
  const auto& teams = context.game.teams;
  return in.results(player.seat, player.kills, player.deaths,
                    teams.empty() ? nullptr : &teams[player.team]);
}

int set_team(ScriptContext& context, Arguments& in) {
  sim::Player& player = context.player(in);
  const Team team = in.choice("team", context.game.teams);
  if (team != player.team) sim::change_team(*context.world, player, team);
  return 0;
}

int roam(ScriptContext& context, Arguments& in) {
  sim::parts::Tactics::roam(*context.world, next_walker(context, in));
  return 0;
}

// The last argument says whether it is a hit, which can be dodged and cancelled. Returns its
// damage.
int hurt_entity(ScriptContext& context, Arguments& in) {
  sim::World& world = *context.world;
  const sim::Entity target = context.entity(in);
  const auto damage = static_cast<sim::Health>(
      std::lround(std::min<double>(in.number("damage", 0, HUGE_VAL), UINT16_MAX)));
  const auto by = in.has_next() ? std::optional(context.thing(in)) : std::nullopt;
  const auto [pool, source] = context.source_of(by);
  const sim::Entity attacker = by ? context.entity_of(*by) : sim::Entity();
  const sim::Attack attack{.bullet = {pool}, .attacker = attacker ? attacker.ref() : source.owner};
  if (!in.flag()) {
    sim::hurt_by_rule(world, context.rules, attack, target.ref(), damage);
    return 0;
  }
  const std::optional<Seat> seat = target.seat();
  if (target.health() == 0 || (seat && world.player(*seat)->invulnerable())) return 0;
  return in.results(sim::hurt(world, context.rules, attack, target.ref(), damage));
}

int revive_player(ScriptContext& context, Arguments& in) {
  sim::Player& player = context.player(in);
  if (context.world->entity_of(player).alive()) return in.results(false);
  sim::revive(*context.world, player);
  return in.results(true);
}

int give_weapon(ScriptContext& context, Arguments& in) {
  const sim::Entity entity = next_walker(context, in);
  const WeaponIndex weapon = in.choice("weapon", context.game.weapons, &Weapon::name);
  return in.results(Weapons::give(*context.world, entity, weapon));
}

int take_weapon(ScriptContext& context, Arguments& in) {
  const sim::Entity entity = next_walker(context, in);
  const WeaponIndex weapon = in.choice("weapon", context.game.weapons, &Weapon::name);
  return in.results(Weapons::take(*context.world, entity, weapon));
}

int add_effect(ScriptContext& context, Arguments& in) {
  const sim::Entity entity = context.entity(in);
  const sim::EffectIndex effect = in.choice("effect", context.game.effects, &sim::Effect::name);
  if (entity.alive()) Stats::apply_effect(*context.world, entity, effect);
  return 0;
}

// Works on a dead player too, who may keep the modifiers for the next life.
int add_modifiers(ScriptContext& context, Arguments& in) {
  const sim::Entity entity = context.entity(in);
  constexpr double most_caps = sim::Modifiers::max_caps;
  Stats::add_modifiers(
      *context.world, entity,
      {in.ratio("damage"), in.ratio("rate"), in.ratio("speed"),
       in.count("pellets", -max_pellets, max_pellets), in.count("caps", -most_caps, most_caps)});
  return 0;
}

int apply_impulse(ScriptContext& context, Arguments& in) {
  const sim::Entity entity = next_walker(context, in);
  const Angle angle = in.angle();
  const Fixed speed = in.speed(context.game.tick_rate, max_speed);
  if (entity.alive()) sim::parts::Walking::push(entity, polar(speed, angle));
  return 0;
}

// Returns null if the entity does not hold the weapon that comes next.
Arm* next_arm(ScriptContext& context, sim::Entity entity, Arguments& in) {
  return Weapons::find(entity, in.choice("weapon", context.game.weapons, &Weapon::name));
}

int list_weapons(ScriptContext& context, Arguments& in) {
  const Arms& arms = next_walker(context, in).get<Weapons::State>();
  lua_newtable(in.lua);
  for (const Arm& arm : arms) {
    const Weapon& weapon = context.game.weapons[arm.weapon];
    const Handling& rules = weapon.handling;
    lua_newtable(in.lua);
    set_field(in.lua, "name", weapon.name);
    if (rules.magazine > 0) set_field(in.lua, "ammo", rules.magazine - arm.handling.spent);
    if (rules.reserve) set_field(in.lua, "reserve", *rules.reserve - arm.handling.drawn);
    if (rules.charge_ticks > 0)
      set_field(in.lua, "charge",
                static_cast<double>(arm.handling.charged_ticks) / rules.charge_ticks);
    set_field(in.lua, "reloading", arm.handling.reload_ticks_left > 0);
    set_field(in.lua, "selected", !arm.handling.is_stowed);
    append(in.lua);
  }
  return 1;
}

// More than the weapon holds counts as full.
int set_ammo(ScriptContext& context, Arguments& in) {
  Arm* arm = next_arm(context, next_walker(context, in), in);
  if (arm == nullptr) return in.results(false);
  const Weapon& weapon = context.game.weapons[arm->weapon];
  const auto missing_from = [&](std::string_view name, int full) {
    return static_cast<std::uint16_t>(
        full - std::lround(std::min<double>(in.number(name, 0, HUGE_VAL), full)));
  };
  if (weapon.handling.magazine == 0) in.refuse(fmt::format("{} has no magazine", weapon.name));
  if (in.has_next()) {
    arm->handling.spent = missing_from("ammo", weapon.handling.magazine);
    arm->handling.reload_ticks_left = 0;
  }
  if (in.has_next())
    arm->handling.drawn = missing_from("reserve", weapon.handling.reserve.value_or(0));
  return in.results(true);
}

int choose_weapon(ScriptContext& context, Arguments& in) {
  const sim::Entity entity = context.entity(in);
  const Arm* arm = next_arm(context, entity, in);
  if (arm != nullptr) select_weapon(entity.get<Weapons::State>(), context.game.weapons, *arm);
  return in.results(arm != nullptr);
}

// For the shot that the scripts are being told of.
int change_shot(ScriptContext& context, Arguments& in) {
  auto& [pattern, muzzle] = context.shot;
  pattern->bullet = in.choice("bullet", context.game.bullets, &sim::BulletKind::name);
  muzzle->aim = in.angle();
  pattern->pellets = in.count("pellets", 1, max_pellets);
  muzzle->extra_pellets = 0;
  muzzle->source.damage = muzzle->source.damage * in.ratio("damage");
  return 0;
}

int get_input(ScriptContext& context, Arguments& in) {
  const sim::Player& player = context.player(in);
  const Intent& intent = player.intent;
  const Vec move = polar(Fixed::units(intent.throttle), intent.heading);
  return in.results(move.x.to_double() / Intent::full_throttle,
                    move.y.to_double() / Intent::full_throttle, intent.aim, intent.buttons,
                    player.dash.moving(), player.invulnerable());
}

int get_class(ScriptContext& context, Arguments& in) {
  return in.results(context.entity(in).kind().name);
}

int set_class(ScriptContext& context, Arguments& in) {
  sim::Player& player = context.player(in);
  std::vector<const sim::EntityKind*> classes;
  for (const sim::EntityKind& kind : context.game.classes()) classes.push_back(&kind);
  const std::uint8_t index = in.choice("class", classes, &sim::EntityKind::name);
  sim::change_class(*context.world, player,
                    static_cast<sim::KindIndex>(context.game.first_class() + index));
  return 0;
}

int set_player_radius(ScriptContext& context, Arguments& in) {
  sim::Player& player = context.player(in);
  Fixed most = max_radius;
  const auto fit = [&](const sim::Game& level) {
    most = std::min({most, level.arena.size().x / 2, level.arena.size().y / 2});
  };
  fit(context.game);
  std::ranges::for_each(context.game.later_levels, fit);
  const double radius = in.number("radius", 0.5, std::floor(most.to_double()));
  sim::set_radius(*context.world, player,
                  {static_cast<std::int32_t>(std::lround(radius * Fixed::one))});
  return 0;
}

int set_full_health(ScriptContext& context, Arguments& in) {
  sim::Player& player = context.player(in);
  player.build.full_health = static_cast<sim::Health>(in.count("full health", 1, UINT16_MAX));
  sim::Health& health = context.world->entity_of(player).health();
  health = std::min(health, player.build.full_health);
  return 0;
}

constexpr auto all_actor_natives = std::to_array<NamedNative>({
    {"health", get_health},
    {"set_health", set_health},
    {"record", get_record},
    {"set_team", set_team},
    {"roam", roam},
    {"hurt", hurt_entity},
    {"revive", revive_player},
    {"give_weapon", give_weapon},
    {"take_weapon", take_weapon},
    {"add_effect", add_effect},
    {"add_modifiers", add_modifiers},
    {"apply_impulse", apply_impulse},
    {"weapons", list_weapons},
    {"set_ammo", set_ammo},
    {"select_weapon", choose_weapon},
    {"change_shot", change_shot},
    {"input", get_input},
    {"class", get_class},
    {"set_class", set_class},
    {"set_radius", set_player_radius},
    {"set_full_health", set_full_health},
});

}  // namespace

std::span<const NamedNative> actor_natives() { return all_actor_natives; }

}  // namespace volley::script

#include "server/sim/entities/players.hpp"

#include <cassert>

#include "server/sim/bullets/lifecycle.hpp"
#include "server/sim/entities/lifecycle.hpp"
#include "server/sim/entities/parts/fields.hpp"
#include "server/sim/entities/parts/ownership.hpp"
#include "server/sim/entities/parts/walking.hpp"
#include "server/sim/entities/parts/weapons.hpp"
#include "server/sim/entities/places.hpp"

namespace volley::sim {
namespace {

// What a life has picked up, which a later life may keep.
struct Loadout {
  static Loadout of(Entity entity) {
    return {entity.get<parts::Weapons::State>(), entity.get<Holster>(),
            entity.get<parts::Stats::State>().lasting};
  }

  void give_to(World& world, Entity entity) const {
    entity.get<parts::Weapons::State>() = arms;
    entity.get<Holster>() = holster;
    parts::Stats::set_lasting(world, entity, lasting);
  }

  Arms arms;
  Holster holster;
  Modifiers lasting;
};

Entity spawn_player(World& world, Player& player, KindIndex kind, Vec position) {
  const Entity entity = spawn_entity(world, player, kind, position);
  entity.health() = player.build.full_health;
  world.events.teleports.push_back(entity.ref());
  player.entity = entity.ref();
  ++player.lives;
  return entity;
}

Entity respawn(World& world, Player& player) {
  const Loadout loadout = Loadout::of(world.entity_of(player));
  const Angle aim = world.entity_of(player).aim();
  release_entity(world, player.entity);
  const Entity entity = spawn_player(world, player, player.entity.kind,
                                     choose_player_point(world, player.team, player.build.radius));
  entity.aim() = aim;
  if (entity.kind().player.keeps_pickups) loadout.give_to(world, entity);
  return entity;
}

Build usual_build(const EntityKind& kind) { return {kind.radius, kind.full_health}; }

Team smallest_team(const World& world) {
  std::array<int, max_teams> sizes{};
  for (const auto& player : world.seats) {
    if (player) ++sizes[player->team];
  }
  const auto in_use = std::span(sizes).first(std::max<std::size_t>(world.game.teams.size(), 1));
  return static_cast<Team>(std::ranges::min_element(in_use) - in_use.begin());
}

Player& seat(World& world, const Join& join, Team team, KindIndex kind, Build build) {
  assert(world.player(join.seat) == nullptr);
  Player& player =
      world.seats[join.seat].emplace(Player{.seat = join.seat, .team = team, .build = build});
  // One more, since the first move counts it down.
  if (join.is_protected)
    player.protected_ticks_left = world.game.entities[kind].player.protection_ticks + 1;
  player.pool =
      open_pool(world, join, world.game.allegiance_of(join.seat, team), world.game.session_pool);
  spawn_player(world, player, kind, choose_player_point(world, team, build.radius));
  return player;
}

void unseat(World& world, const Player& player) {
  parts::Ownership::for_each_owned(world, player.seat, [&](Entity owned) {
    parts::Ownership::set_owner(world, owned, std::nullopt);
  });
  OwnerPool& pool = *world.pools[player.pool];
  pool.abandoned = true;
  pool.allegiance = pool.allegiance.without_seat();
  release_entity(world, player.entity);
  world.seats[player.seat].reset();
}

}  // namespace

void apply_input(World& world, const TickInput& input) {
  for (const Seat left : input.leaves) unseat(world, *world.player(left));
  for (const Join& join : input.joins)
    seat(world, join, smallest_team(world), world.game.first_class(),
         usual_build(world.game.player_kind()));
  for (const SeatIntent& given : input.intents) world.player(given.seat)->intent = given.intent;
}

void carry_players(const World& from, World& to) {
  for (const auto& before : from.seats) {
    if (!before) continue;
    const Join join{
        .seat = before->seat, .session = from.pools[before->pool]->session, .is_protected = true};
    Player& player = seat(to, join, before->team, before->entity.kind, before->build);
    player.reported_buttons = before->reported_buttons;
    player.kills = before->kills;
    player.deaths = before->deaths;
    const Entity last = from.entity_of(*before);
    if (last.alive() || last.kind().player.keeps_pickups)
      Loadout::of(last).give_to(to, to.entity_of(player));
    if (last.alive())
      std::ranges::copy(parts::Fields::of(last), parts::Fields::of(to.entity_of(player)).begin());
  }
}

void revive(World& world, Player& player) {
  const Vec position = world.entity_of(player).position();
  respawn(world, player).position() = position;
}

void change_team(World& world, Player& player, Team team) {
  player.team = team;
  OwnerPool& pool = *world.pools[player.pool];
  while (pool.bullets.size() > 0) retire_bullet(world, {player.pool, pool.bullets.handle_at(0)});
  world.entity_of(player).allegiance() = pool.allegiance =
      world.game.allegiance_of(player.seat, team);
  parts::Ownership::for_each_owned(world, player.seat, [&](Entity owned) {
    parts::Ownership::set_owner(world, owned, player.seat);
  });
}

void change_class(World& world, Player& player, KindIndex kind) {
  const Entity last = world.entity_of(player);
  const EntityKind& from = last.kind();
  const EntityKind& to = world.game.entities[kind];
  if (&from == &to) return;
  const Health full_before = std::exchange(player.build, usual_build(to)).full_health;
  const EntityRef last_ref = player.entity;
  const Entity entity = spawn_player(
      world, player, kind, open_place_for(world, to, last.position()).value_or(last.position()));
  const std::int64_t health =
      (std::int64_t{last.health()} * to.full_health + full_before - 1) / full_before;
  entity.health() = static_cast<Health>(std::min<std::int64_t>(health, to.full_health));
  entity.aim() = last.aim();
  entity.get<parts::Walking::State>().momentum = last.get<parts::Walking::State>().momentum;
  parts::Stats::set_lasting(world, entity, last.get<parts::Stats::State>().lasting);
  parts::Fields::copy_shared(last, entity);
  release_entity(world, last_ref);
}

void set_radius(World& world, Player& player, Fixed radius) {
  player.build.radius = radius;
  const Entity entity = world.entity_of(player);
  const Vec place = open_place_for(world, radius, entity.position()).value_or(entity.position());
  if (place != entity.position()) teleport(world, entity, place);
}

void report_buttons(World& world, Rules& rules) {
  for (auto& player : world.seats) {
    if (!player || player->intent.is_missing) continue;
    const Buttons down = player->intent.buttons;
    for_each_bit(down ^ std::exchange(player->reported_buttons, down), 0,
                 [&](std::uint32_t button) {
                   if (button < world.game.buttons.size())
                     rules.on_button(world, player->seat, static_cast<int>(button),
                                     (down >> button & 1) != 0);
                 });
  }
}

void respawn_players(World& world) {
  for (auto& player : world.seats) {
    if (player && !world.entity_of(*player).alive() && world.tick >= player->respawn_tick)
      respawn(world, *player);
  }
}

void fire_players_weapons(World& world) {
  for_each_player_in_play(world, [&](const Player& player, Entity entity) {
    const auto rewind_ticks = static_cast<std::uint8_t>(
        std::min<std::int32_t>(player.intent.rewind_ticks, world.game.rewind.max_ticks));
    const parts::Weapons::Shooter shooter{
        .pool = player.pool, .reach = player.intent.reach, .rewind_ticks = rewind_ticks};
    switch_weapons(entity.get<parts::Weapons::State>(), world.game.weapons, player.intent);
    parts::Weapons::run(world, entity, shooter, [&](const Weapon& weapon) {
      return Grip::of_player(weapon, player.intent, player.is_protected());
    });
  });
}

}  // namespace volley::sim

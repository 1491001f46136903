#include "server/sim/entities/players.hpp"

#include <cassert>
#include <utility>

#include "server/sim/bullets/lifecycle.hpp"
#include "server/sim/entities/effects.hpp"
#include "server/sim/entities/places.hpp"
#include "server/sim/entities/weapons.hpp"

namespace volley::sim {
namespace {

void spawn(World& world, Player& player) {
  const PlayerKind& kind = world.game.player;
  Actor life{
      .id = world.new_entity_id(),
      .health = kind.health,
      .aim = player.aim,
      .body = {.position = choose_point(world, kind.places, kind.build.radius, player.team)}};
  for (const WeaponIndex weapon : kind.weapons) life.arms.push_back({.weapon = weapon});
  if (kind.keeps_pickups && player.deaths > 0) {
    life.arms = player.arms;
    life.lasting = player.lasting;
  }
  static_cast<Actor&>(player) = life;
  ++player.lives;
  refresh_stats(world, player.ref(), player);
}

Team smallest_team(const World& world) {
  std::array<int, max_teams> sizes{};
  for (const auto& player : world.seats) {
    if (player) ++sizes[player->team];
  }
  const auto in_use = std::span(sizes).first(std::max<std::size_t>(world.game.teams.size(), 1));
  return static_cast<Team>(std::ranges::min_element(in_use) - in_use.begin());
}

Player& seat(World& world, const Join& join, Team team) {
  assert(world.player(join.seat) == nullptr);
  Player player;
  player.seat = join.seat;
  player.team = team;
  // One more, since the first move counts it down.
  if (join.is_protected) player.protected_ticks_left = world.game.player.protection_ticks + 1;
  player.pool = open_pool(world, join, Allegiance::of_player(world.game, join.seat, player.team),
                          world.game.session_pool);
  Player& seated = world.seats[join.seat].emplace(player);
  spawn(world, seated);
  return seated;
}

void move(World& world, Player& player) {
  const PlayerKind& kind = world.game.player;
  expire_effects(world, player.ref(), player);
  player.protected_ticks_left =
      player.intent.shoots() ? 0 : std::max(player.protected_ticks_left - 1, 0);
  const Vec own =
      stride(player.intent, player.stats.speed.of_speed(kind.build.speed), kind.dash, player.dash);
  player.body = walk(player.body, own + std::exchange(player.impulse, {}), kind.build.radius,
                     world.game.arena);
  world.targets.add({.position = player.body.position,
                     .step = player.body.step,
                     .radius = kind.build.radius,
                     .id = player.id,
                     .actor = player.ref(),
                     .allegiance = Allegiance::of_player(world.game, player.seat, player.team),
                     .invulnerable = player.invulnerable()});
}

}  // namespace

void apply_input(World& world, const TickInput& input) {
  for (const Seat left : input.leaves) {
    OwnerPool& pool = *world.pools[world.player(left)->pool];
    pool.abandoned = true;
    pool.allegiance = pool.allegiance.without_seat();
    world.seats[left].reset();
  }
  for (const Join& join : input.joins) seat(world, join, smallest_team(world));
  for (const SeatIntent& given : input.intents) world.player(given.seat)->intent = given.intent;
}

void carry_players(const World& from, World& to) {
  for (const auto& before : from.seats) {
    if (!before) continue;
    const Join join{
        .seat = before->seat, .session = from.pools[before->pool]->session, .is_protected = true};
    Player& player = seat(to, join, before->team);
    player.kills = before->kills;
    player.deaths = before->deaths;
    if (!before->alive() && !from.game.player.keeps_pickups) continue;
    player.arms = before->arms;
    player.lasting = before->lasting;
    refresh_stats(to, player.ref(), player);
  }
}

void revive(World& world, Player& player) {
  const Vec position = player.body.position;
  spawn(world, player);
  player.body = {.position = position};
}

void change_team(World& world, Player& player, Team team) {
  player.team = team;
  OwnerPool& pool = *world.pools[player.pool];
  while (pool.bullets.size() > 0) retire_bullet(world, {player.pool, pool.bullets.handle_at(0)});
  pool.allegiance = Allegiance::of_player(world.game, player.seat, team);
}

void move_players(World& world) {
  world.targets.clear();
  for (auto& player : world.seats) {
    if (!player) continue;
    player->aim = player->intent.aim;
    if (!player->alive() && world.tick >= player->respawn_tick) spawn(world, *player);
    if (player->alive()) {
      move(world, *player);
    } else {
      player->body.step = {};
    }
  }
}

void fire_players_weapons(World& world) {
  for (auto& player : world.seats) {
    if (!player || !player->alive()) continue;
    const auto rewind_ticks = static_cast<std::uint8_t>(
        std::min<std::int32_t>(player->intent.rewind_ticks, world.game.rewind.max_ticks));
    const Muzzle muzzle{.pool = player->pool,
                        .source = {.owner = player->ref(), .rewind_ticks = rewind_ticks},
                        .origin = player->body.position,
                        .aim = player->aim,
                        .reach = player->intent.reach};
    for (Arm& arm : player->arms) {
      const bool held =
          world.game.weapons[arm.weapon].is_held(player->intent, player->is_protected());
      work_weapon(world, *player, arm, held, muzzle);
    }
  }
}

}  // namespace volley::sim

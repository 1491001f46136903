#include "server/sim/players.hpp"

#include <cassert>

#include "server/sim/bullets.hpp"

namespace volley::sim {
namespace {

void spawn(World& world, Player& player) {
  const Arena& arena = world.game.arena;
  const Fixed radius = world.game.player.build.radius;
  const Fixed x{world.random.between(radius.raw, (arena.size().x - radius).raw)};
  const Fixed y{world.random.between(radius.raw, (arena.size().y - radius).raw)};
  player.body = {.position = arena.snap({x, y})};
  player.health = world.game.player.health;
}

PoolIndex open_pool(World& world, const Join& join) {
  const auto index = static_cast<PoolIndex>(
      std::find(world.pools.begin(), world.pools.end(), nullptr) - world.pools.begin());
  if (index == world.pools.size()) world.pools.emplace_back();
  world.pools[index] =
      std::make_unique<SessionPool>(join, world.game.session_pool, world.bullet_group);
  reserve_for_pools(world);
  return index;
}

}  // namespace

void apply_input(World& world, const TickInput& input) {
  for (const Seat seat : input.leaves) {
    world.pools[world.player(seat)->pool]->abandoned = true;
    world.seats[seat].reset();
  }
  for (const Join& join : input.joins) {
    assert(world.player(join.seat) == nullptr);
    spawn(world, world.seats[join.seat].emplace(
                     Player{.seat = join.seat, .pool = open_pool(world, join)}));
  }
  for (const auto& [seat, intent] : input.intents) world.player(seat)->intent = intent;
}

void move_players(World& world) {
  world.grid.clear();
  for (auto& player : world.seats) {
    if (!player) continue;
    if (!player->alive() && world.tick >= player->respawn_tick) spawn(world, *player);
    const Intent intent = player->alive() ? player->intent : Intent{};
    player->body = walk(player->body, intent, world.game.player.build, world.game.arena);
    if (player->alive()) world.grid.insert(player->seat, player->body);
  }
}

void fire_weapons(World& world) {
  const Weapon& weapon = world.game.weapons[world.game.player.weapon];
  for (auto& player : world.seats) {
    if (!player) continue;
    const Shot shot{weapon.bullet, player->body.position, player->intent.aim};
    const bool held = player->alive() && player->intent.fire;
    for (int shots = player->trigger.advance(weapon.rate, held); shots > 0; --shots) {
      launch_bullet(world, player->pool, pool::Cap::hard, shot);
    }
  }
}

}  // namespace volley::sim

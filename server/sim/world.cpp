#include "server/sim/world.hpp"

#include <bit>

namespace volley::sim {

World::World(const Game& definitions, std::uint64_t seed)
    : game(definitions),
      random{seed},
      seats(game.max_players),
      bullet_group{.max_active = game.max_bullets},
      grid(game) {
  events.kills.reserve(game.max_players);
  events.launches.reserve(static_cast<std::size_t>(game.max_players) *
                          game.weapons[game.player.weapon].rate.most_shots_per_tick());
}

pool::Stats bullet_stats(const World& world) {
  pool::Stats total = world.ended_pools;
  for (const auto& pool : world.pools) {
    if (pool) total += pool->bullets.stats();
  }
  return total;
}

std::size_t bullet_capacity(const World& world) {
  return std::min<std::size_t>(world.pools.size() * world.game.session_pool.soft_cap,
                               world.game.max_bullets);
}

void reserve_for_pools(World& world) {
  const std::size_t bullets = std::bit_ceil(bullet_capacity(world));
  world.events.deaths.reserve(bullets);
  world.contacts.reserve(bullets);
  world.expiring.reserve(bullets);
}

}  // namespace volley::sim

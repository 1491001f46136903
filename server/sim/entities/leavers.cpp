#include "server/sim/entities/leavers.hpp"

#include "server/sim/entities/enemies.hpp"
#include "server/sim/entities/pickups.hpp"

namespace volley::sim {
namespace {

bool is_leaving(const Arena& arena, Vec position, Vec step, Fixed radius) {
  const auto leaves = [radius](Fixed from, Fixed way, Fixed side) {
    return (way.raw < 0 && from + way < radius) || (way.raw > 0 && from + way >= side - radius);
  };
  return leaves(position.x, step.x, arena.size().x) || leaves(position.y, step.y, arena.size().y);
}

}  // namespace

void settle_leavers(World& world) {
  const Game& game = world.game;
  std::uint16_t shelf = 0;
  for (const EnemyKind& kind : game.enemies) {
    EnemyPool& pool = *world.enemies[shelf];
    for (pool::Row row = pool.size(); kind.script.is_released_outside && row-- > 0;) {
      const Enemy& enemy = pool[row];
      if (enemy.is_driven &&
          is_leaving(game.arena, enemy.body.position, enemy.stride, kind.build.radius))
        release_enemy(world, {pool.handle_at(row), shelf});
    }
    ++shelf;
  }
  for (const PickupKind& kind : game.pickups) {
    PickupPool& pool = *world.pickups[shelf - game.enemies.size()];
    for (pool::Row row = pool.size(); row-- > 0;) {
      Pickup& pickup = pool[row];
      if (pickup.state.speed == Fixed{} ||
          !is_leaving(game.arena, pickup.position, pickup.state.velocity(), {}))
        continue;
      set_pickup_course(world, pickup, pickup.position, {}, {});
      if (kind.script.is_released_outside) release_pickup(world, {pool.handle_at(row), shelf});
    }
    ++shelf;
  }
}

}  // namespace volley::sim

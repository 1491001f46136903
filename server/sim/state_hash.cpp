#include "server/sim/state_hash.hpp"

namespace volley::sim {
namespace {

struct Hasher {
  std::uint64_t hash = 0;

  template <class... Numbers>
  void add(Numbers... numbers) {
    ((hash = mix(hash + 1) ^ static_cast<std::uint64_t>(numbers)), ...);
  }
  void add(Vec vec) { add(vec.x.raw, vec.y.raw); }
};

void add_player(Hasher& hasher, const Player& player) {
  const Intent& intent = player.intent;
  hasher.add(player.body.position);
  hasher.add(player.body.step);
  hasher.add(player.body.remainder);
  hasher.add(intent.heading.raw, intent.aim.raw, intent.throttle, intent.fire);
  hasher.add(player.seat, player.trigger.cooldown, player.health, player.respawn_tick.value,
             player.kills, player.deaths);
}

void add_pool(Hasher& hasher, const SessionPool& pool) {
  const BulletPool& bullets = pool.bullets;
  hasher.add(pool.seat, pool.abandoned, bullets.gate().hard_cap(), bullets.gate().soft_cap(),
             bullets.size());
  for (pool::Row row = 0; row < bullets.size(); ++row) {
    const auto& [launch, damage] = bullets.at<column::Life>(row);
    hasher.add(position_of(bullets, row));
    hasher.add(velocity_of(bullets, row));
    hasher.add(bullets.at<column::End>(row).value, launch.id.value, launch.kind, damage);
  }
}

}  // namespace

std::uint64_t state_hash(const World& world) {
  Hasher hasher;
  hasher.add(world.tick.value, world.next_life.value, world.random.state);
  for (const auto& player : world.seats) {
    if (player) add_player(hasher, *player);
  }
  for (const auto& pool : world.pools) {
    if (pool) add_pool(hasher, *pool);
  }
  return mix(hasher.hash);
}

}  // namespace volley::sim

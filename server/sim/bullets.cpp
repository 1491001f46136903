#include "server/sim/bullets.hpp"

namespace volley::sim {
namespace {

std::optional<pool::Row> find_row(const World& world, BulletRef bullet) {
  const auto& pool = world.pools[bullet.pool];
  return pool ? pool->bullets.find(bullet.handle) : std::nullopt;
}

}  // namespace

std::optional<BulletRef> launch_bullet(World& world, PoolIndex owner, pool::Cap cap,
                                       const Shot& shot) {
  SessionPool& pool = *world.pools[owner];
  const BulletKind& kind = world.game.bullets[shot.kind];
  const Launch launch{.id = world.next_life,
                      .tick = world.tick,
                      .origin = world.game.arena.snap(shot.origin),
                      .angle = shot.angle,
                      .kind = shot.kind,
                      .seat = pool.seat};
  const Trajectory path = trajectory_of(launch, kind.ballistics, world.game.arena);
  const pool::Taken taken =
      pool.bullets.take(cap, path.origin.x, path.origin.y, path.velocity.x, path.velocity.y,
                        path.end, {.launch = launch, .damage = kind.damage});
  if (taken.refusal) return std::nullopt;

  const BulletRef bullet{.pool = owner, .handle = taken.handle};
  world.next_life = world.next_life + 1;
  world.events.launches.push_back({.launch = launch, .bullet = bullet});
  return bullet;
}

bool retire_bullet(World& world, BulletRef bullet) {
  const auto row = find_row(world, bullet);
  if (!row) return false;
  BulletPool& bullets = world.pools[bullet.pool]->bullets;
  const Tick end = bullets.at<column::End>(*row);
  if (world.tick < end) {
    world.events.deaths.push_back({.id = bullets.at<column::Life>(*row).launch.id, .end = end});
  }
  return bullets.release(bullet.handle);
}

const BulletLife* find_bullet(const World& world, BulletRef bullet) {
  const auto row = find_row(world, bullet);
  return row ? &world.pools[bullet.pool]->bullets.at<column::Life>(*row) : nullptr;
}

void retire_expired_bullets(World& world) {
  for (const BulletRef bullet : world.expiring) retire_bullet(world, bullet);
}

void end_drained_pools(World& world) {
  for (auto& pool : world.pools) {
    if (!pool || !pool->abandoned || pool->bullets.size() > 0) continue;
    world.ended_pools += pool->bullets.stats().ended();
    pool.reset();
  }
}

}  // namespace volley::sim

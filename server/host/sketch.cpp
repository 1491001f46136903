#include "server/host/sketch.hpp"

namespace volley::host {
namespace {

void mark_bullets(const sim::World& world, Sketch& sketch) {
  sketch.bullet_count = world.bullet_group.active;
  sketch.bullets.reserve(std::min(sketch.bullet_count, Sketch::max_bullets));
  const auto stride = static_cast<pool::Row>(sketch.bullet_count / Sketch::max_bullets + 1);
  pool::Row row = 0;
  for (const auto& owner : world.pools) {
    if (!owner) continue;
    const sim::BulletPool& bullets = owner->bullets;
    for (; row < bullets.size(); row += stride) {
      const sim::BulletLife& life = bullets.at<sim::column::Life>(row);
      const auto& phases = world.game.bullets[life.launch.kind].ballistics.phases;
      sketch.bullets.push_back({.position = sim::position_of(bullets, row),
                                .radius = phases[life.phase()].radius,
                                .seat = owner->seat});
    }
    row -= bullets.size();
  }
}

}  // namespace

Sketch sketch_of(const sim::World& world) {
  const sim::Game& game = world.game;
  Sketch sketch{.arena = game.arena, .tick = world.tick};
  for (const auto& player : world.seats) {
    if (!player || !player->alive()) continue;
    sketch.players.push_back(
        {player->body.position, game.player.build.radius, player->seat, player->aim});
  }
  for (std::size_t kind = 0; kind < game.enemies.size(); ++kind) {
    const sim::EnemyPool& enemies = *world.enemies[kind];
    for (pool::Row row = 0; row < enemies.size(); ++row) {
      sketch.enemies.push_back({enemies[row].body.position, game.enemies[kind].build.radius});
    }
  }
  for (std::size_t kind = 0; kind < game.pickups.size(); ++kind) {
    const sim::PickupPool& pickups = *world.pickups[kind];
    for (pool::Row row = 0; row < pickups.size(); ++row) {
      sketch.pickups.push_back({pickups[row].position, game.pickups[kind].radius});
    }
  }
  mark_bullets(world, sketch);
  return sketch;
}

}  // namespace volley::host

#include "server/host/reports/room_picture.hpp"

namespace volley::host {
namespace {

void mark_bullets(const sim::World& world, RoomPicture& picture) {
  picture.bullet_count = world.bullet_group.active;
  picture.bullets.reserve(std::min(picture.bullet_count, RoomPicture::max_bullets));
  const auto stride = static_cast<pool::Row>(picture.bullet_count / RoomPicture::max_bullets + 1);
  pool::Row row = 0;
  for (const auto& owner : world.pools) {
    if (!owner) continue;
    const sim::BulletPool& bullets = owner->bullets;
    for (; row < bullets.size(); row += stride) {
      const sim::BulletLife& life = bullets.at<sim::column::Life>(row);
      const auto& phases = world.game.bullets[life.launch.kind].ballistics.phases;
      picture.bullets.push_back({.position = sim::position_of(bullets, row),
                                 .radius = phases[life.phase()].radius,
                                 .seat = owner->seat});
    }
    row -= bullets.size();
  }
}

}  // namespace

RoomPicture picture_of_room(const sim::World& world) {
  const sim::Game& game = world.game;
  RoomPicture picture{.arena = game.arena, .tick = world.tick};
  for (const auto& player : world.seats) {
    if (!player || !player->alive()) continue;
    picture.players.push_back(
        {player->body.position, game.player.build.radius, player->seat, player->aim});
  }
  for (std::size_t kind = 0; kind < game.enemies.size(); ++kind) {
    const sim::EnemyPool& enemies = *world.enemies[kind];
    for (pool::Row row = 0; row < enemies.size(); ++row) {
      picture.enemies.push_back({enemies[row].body.position, game.enemies[kind].build.radius});
    }
  }
  for (std::size_t kind = 0; kind < game.pickups.size(); ++kind) {
    const sim::PickupPool& pickups = *world.pickups[kind];
    for (pool::Row row = 0; row < pickups.size(); ++row) {
      picture.pickups.push_back({pickups[row].position, game.pickups[kind].radius});
    }
  }
  mark_bullets(world, picture);
  return picture;
}

}  // namespace volley::host

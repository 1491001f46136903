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
  for_each_player_in_play(world, [&](const sim::Player& player, sim::Entity entity) {
    picture.players.push_back({entity.position(), entity.kind().radius, player.seat, entity.aim()});
  });
  for (const auto& pool : world.non_players()) {
    auto& marks = pool->kind().preset == sim::Preset::pickup ? picture.pickups : picture.enemies;
    pool->for_each(
        [&](sim::Entity entity) { marks.push_back({entity.position(), entity.kind().radius}); });
  }
  mark_bullets(world, picture);
  return picture;
}

}  // namespace volley::host

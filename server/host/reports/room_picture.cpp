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
                                 .seat = is_players(owner->seat) ? owner->seat : no_seat});
    }
    row -= bullets.size();
  }
}

}  // namespace

RoomPicture picture_of_room(const sim::World& world) {
  const sim::Game& game = world.game;
  RoomPicture picture{.arena = game.arena, .tick = world.tick};
  for_each_player_in_play(world, [&](const sim::Player& player, sim::Entity entity) {
    picture.players.push_back({entity.position(), player.build.radius, player.seat, entity.aim()});
  });
  for (const auto& pool : world.non_players()) {
    if (pool->kind().blocks.any()) continue;
    auto& marks = *std::array{&picture.enemies, &picture.pickups,
                              &picture.entities}[static_cast<std::size_t>(pool->kind().preset)];
    pool->for_each(
        [&](sim::Entity entity) { marks.push_back({entity.position(), entity.kind().radius}); });
  }
  for (const Blocker& blocker : world.obstacles.blockers()) {
    if (blocker.blocks.any()) picture.blockers.push_back(blocker.box);
  }
  mark_bullets(world, picture);
  return picture;
}

}  // namespace volley::host

#include "server/replication/records.hpp"

namespace volley::replication {

wire::Pose pose_of(const sim::Player& player) {
  return {.seat = player.seat,
          .position = player.body.position,
          .step = player.body.step,
          .facing = static_cast<std::uint8_t>(player.intent.aim.raw >> 8)};
}

wire::Vitals vitals_of(const sim::World& world, Seat seat) {
  const sim::Player* player = world.player(seat);
  if (player == nullptr) return {.seat = seat};
  return {.seat = seat,
          .occupied = true,
          .health = player->health,
          .kills = player->kills,
          .deaths = player->deaths};
}

}  // namespace volley::replication

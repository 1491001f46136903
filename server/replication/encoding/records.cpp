#include "server/replication/encoding/records.hpp"

namespace volley::replication {

wire::Pose pose_of(const sim::Player& player) {
  return {.seat = player.seat,
          .position = player.body.position,
          .step = player.body.step,
          .facing = facing_of(player.aim)};
}

wire::Own own_state_of(const sim::Player& player) {
  using Condition = wire::Own::Condition;
  const Condition if_alive = player.is_protected() ? Condition::is_protected : Condition::alive;
  return {.condition = player.alive() ? if_alive : Condition::dead,
          .life = static_cast<std::uint8_t>(player.lives % (1 << wire::Own::life_bits)),
          .remainder = player.body.remainder,
          .dash = player.dash,
          .speed = player.stats.speed,
          .rate = player.stats.rate,
          .pellets = player.stats.pellets,
          .arms = player.arms};
}

wire::Vitals vitals_of(const sim::World& world, Seat seat) {
  const sim::Player* player = world.player(seat);
  if (player == nullptr) return {.seat = seat};
  return {.seat = seat,
          .occupied = true,
          .health = player->health,
          .kills = player->kills,
          .deaths = player->deaths,
          .team = player->team,
          .invulnerable = player->invulnerable()};
}

Record course_of(const sim::BulletLife& life) {
  const sim::BehaviourState* state = life.state;
  if (state == nullptr || !state->is_revised) return life.launch;
  return wire::Revision{life.launch.id, state->revised, life.launch.kind, life.launch.seat};
}

}  // namespace volley::replication

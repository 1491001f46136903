#include "server/replication/records.hpp"

#include "server/sim/entities/parts/walking.hpp"
#include "server/sim/entities/parts/weapons.hpp"

namespace volley::replication {

wire::Pose pose_of(const sim::World& world, const sim::Player& player) {
  const sim::Entity entity = world.entity_of(player);
  return {.seat = player.seat,
          .position = entity.position(),
          .step = entity.velocity(),
          .facing = facing_of(entity.aim())};
}

wire::Own own_state_of(const sim::World& world, const sim::Player& player) {
  using Condition = wire::Own::Condition;
  const sim::Entity entity = world.entity_of(player);
  const sim::Modifiers& stats = sim::parts::Stats::of(entity);
  const Condition if_alive = player.is_protected() ? Condition::is_protected : Condition::alive;
  return {.condition = entity.alive() ? if_alive : Condition::dead,
          .life = static_cast<std::uint8_t>(player.lives % (1 << wire::Own::life_bits)),
          .remainder = entity.get<sim::parts::Walking::State>().remainder,
          .momentum = entity.get<sim::parts::Walking::State>().momentum,
          .radius = player.build.radius != entity.kind().radius ? player.build.radius : Fixed{},
          .player_class = static_cast<std::uint8_t>(player.entity.kind - world.game.first_class()),
          .dash = player.dash,
          .speed = stats.speed,
          .rate = stats.rate,
          .pellets = stats.pellets,
          .arms = entity.get<sim::parts::Weapons::State>()};
}

wire::Vitals vitals_of(const sim::World& world, Seat seat) {
  const sim::Player* player = world.player(seat);
  if (player == nullptr) return {.seat = seat};
  return {.seat = seat,
          .occupied = true,
          .health = world.entity_of(*player).health(),
          .kills = player->kills,
          .deaths = player->deaths,
          .team = player->team,
          .invulnerable = player->invulnerable(),
          .is_dashing = player->dash.moving()};
}

Fixed walking_speed_of(const sim::World& world, const sim::Player& player) {
  const sim::Entity entity = world.entity_of(player);
  const Vec momentum = entity.get<sim::parts::Walking::State>().momentum;
  return std::max({sim::parts::Stats::of(entity).speed.of_speed(entity.kind().speed),
                   magnitude(momentum.x), magnitude(momentum.y)});
}

}  // namespace volley::replication

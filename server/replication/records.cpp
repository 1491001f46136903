#include "server/replication/records.hpp"

#include "server/sim/bullets.hpp"

namespace volley::replication {

wire::Pose pose_of(const sim::Player& player) {
  return {.seat = player.seat,
          .position = player.body.position,
          .step = player.body.step,
          .facing = facing_of(player.aim)};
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
          .invulnerable = player->dash.invulnerable()};
}

std::optional<Launch> launch_of(const sim::World& world, sim::BulletRef bullet) {
  const sim::BulletLife* life = sim::find_bullet(world, bullet);
  if (life == nullptr) return std::nullopt;
  const sim::Mind* mind = life->mind.get();
  if (mind != nullptr && mind->revisions > 0) return std::nullopt;
  return life->launch;
}

std::optional<wire::Revision> revision_of(const sim::World& world,
                                          const sim::BulletRevised& revised) {
  const sim::BulletLife* life = sim::find_bullet(world, revised.bullet);
  const sim::Mind* mind = life != nullptr ? life->mind.get() : nullptr;
  if (mind == nullptr || mind->revisions != revised.revision) return std::nullopt;
  return wire::Revision{life->launch.id, mind->revised, life->launch.kind, life->launch.seat};
}

std::optional<EntityState> state_of(const sim::World& world, const sim::EntityChanged& changed) {
  const auto [handle, kind] = changed.entity;
  if (kind >= world.enemies.size()) {
    const sim::Pickup* pickup = world.pickups[kind - world.enemies.size()]->get(handle);
    return pickup != nullptr ? std::optional(pickup->state) : std::nullopt;
  }
  const sim::Enemy* enemy = world.enemies[kind]->get(handle);
  if (enemy == nullptr || !enemy->told || enemy->told->tick != changed.tick) return std::nullopt;
  return enemy->told;
}

}  // namespace volley::replication

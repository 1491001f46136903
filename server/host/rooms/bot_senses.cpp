#include "server/host/rooms/bot_senses.hpp"

#include "server/sim/entities/parts/stats.hpp"

namespace volley::host {
namespace {

void note_bullets(const sim::World& world, const sim::BulletPool& bullets,
                  hunting::Strategy& strategy) {
  for (pool::Row row = 0; row < bullets.size(); ++row) {
    // A plain bullet is no larger, and so most are passed over without reading their lives.
    const Vec position = sim::position_of(bullets, row);
    if (!world.has_behaviour_state &&
        !strategy.is_in_alert_range(position, sim::max_covered_radius))
      continue;
    const sim::BulletLife& life = bullets.at<sim::column::Life>(row);
    const Motion& motion = world.game.bullets[life.launch.kind].ballistics.phases[life.phase()];
    if (!strategy.is_in_alert_range(position, motion.radius)) continue;
    const Vec velocity = life.state == nullptr ? sim::velocity_of(bullets, row)
                                               : polar(motion.speed, life.heading(world.tick));
    strategy.note_threat(position, velocity, motion.radius);
  }
}

void note_entities(const sim::World& world, Allegiance own, hunting::Strategy& strategy) {
  for (const auto& pool : world.non_players()) {
    const sim::EntityKind& kind = pool->kind();
    pool->for_each([&](sim::Entity entity) {
      if (kind.is_picked_up) {
        strategy.note_objective(world.obstacles, entity.position());
      } else if (own.is_foe_of(entity.allegiance())) {
        if (entity.health() > 0) strategy.note_foe(world.obstacles, entity.position());
        strategy.note_chaser(entity.position(), kind.radius, world.game.player_kind().speed);
      }
    });
  }
}

void note_players(const sim::World& world, Allegiance own, hunting::Strategy& strategy) {
  // A client's bot leads its foes by about as much.
  const std::int32_t lead_ticks = world.game.tick_rate / 5;
  for (const std::optional<sim::Player>& player : world.seats) {
    if (!player) continue;
    const sim::Entity entity = world.entity_of(*player);
    const bool is_foe = own.is_foe_of(entity.allegiance());
    if (is_foe && entity.alive()) {
      strategy.note_foe(world.obstacles,
                        world.game.arena.snap(entity.position() + entity.velocity() * lead_ticks));
    } else if (!is_foe && !entity.alive()) {
      strategy.note_objective(world.obstacles, entity.position());
    }
  }
}

}  // namespace

Intent hunt(const sim::World& world, const sim::Player& player, hunting::Strategy& strategy) {
  const sim::Entity entity = world.entity_of(player);
  if (!entity.alive()) return {.aim = entity.aim()};
  const Allegiance own = entity.allegiance();
  strategy.begin({.position = entity.position(),
                  .radius = player.build.radius,
                  .speed = sim::parts::Stats::of(entity).speed.of_speed(entity.kind().speed),
                  .side = own.side},
                 world.game.tick_rate);
  for (const auto& pool : world.pools) {
    if (pool && pool->allegiance.team != own.team) note_bullets(world, pool->bullets, strategy);
  }
  note_entities(world, own, strategy);
  note_players(world, own, strategy);
  return strategy.decide(world.obstacles, world.tick, world.game.weapons, entity.get<Arms>());
}

}  // namespace volley::host

#include "client_stub/library/screen.hpp"

#include <cmath>

namespace volley::client {

std::optional<Forecast> Screen::forecast() const {
  const Obstacles& obstacles = replica_.obstacles_at(own_time_.tick + 1);
  if (!obstacles.has_blockers()) return std::nullopt;
  return Forecast(replica_, obstacles);
}

Vec Screen::end_of_beam(const Motion& motion, Vec from, Angle angle) const {
  const Definitions& game = replica_.game();
  const Side side = replica_.allegiance_of(game.own_seat).side;
  const Vec farthest = from + polar(motion.speed, angle);
  const auto obstruction = replica_.obstacles_at(own_time_.tick + 1).cast(from, farthest, side);
  const Vec way = (obstruction ? obstruction->stop.point : farthest) - from;
  if (motion.beam == Beam::through_targets || way == Vec{}) return from + way;

  double share = 1;
  const auto meet = [&](Vec centre, Fixed radius, Side other) {
    const auto length = static_cast<double>(dot(way, way));
    const double nearest = static_cast<double>(dot(centre - from, way)) / length;
    const auto excess =
        static_cast<double>(dot(centre - from, centre - from) - squared(radius + motion.radius));
    const double depth = nearest * nearest - excess / length;
    if (other != side && depth >= 0 && nearest + std::sqrt(depth) >= 0)
      share = std::clamp(nearest - std::sqrt(depth), 0.0, share);
  };
  for_each_entity([&](const Entity& entity) {
    const EntityKind& kind = game.entity_kinds[entity.kind];
    if (entity.health > 0 && !kind.blocks.bullets)
      meet(entity.position, kind.radius, replica_.allegiance_of(entity.id, entity.kind).side);
  });
  for_each_player([&](const Player& player, Stance stance) {
    const wire::Vitals& vitals = player.vitals;
    if (vitals.health > 0 && !vitals.invulnerable)
      meet(stance.position, replica_.build_of(vitals.seat).radius,
           replica_.allegiance_of(vitals.seat).side);
  });
  return from + scaled(way, std::lround(share * whole_tick), whole_tick);
}

}  // namespace volley::client

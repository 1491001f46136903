#include "server/sim/entities/tactics.hpp"

namespace volley::sim {
namespace {

constexpr int decisions_per_second = 5;
constexpr int max_neighbours = 8;

// The distance from its quarry at which it is content, or nothing if it never moves.
std::optional<Fixed> wanted_distance(const EnemyKind& kind, const Target& quarry) {
  switch (kind.tactic) {
    // Well within touch, and not so close that it would shake about the quarry's centre.
    case EnemyKind::Tactic::chase: return (kind.build.radius + quarry.radius) / 2;
    case EnemyKind::Tactic::keep_distance: return kind.distance;
    case EnemyKind::Tactic::stand: break;
  }
  return std::nullopt;
}

// Away from those that it overlaps, so that a horde does not merge into one point.
Vec elbow_room(World& world, const Enemy& enemy, const BodySpec& build) {
  const Vec position = enemy.body.position;
  Vec way;
  int neighbours = 0;
  world.targets.for_each_enemy_touching(position, build.radius, [&](const Target& other) {
    if (other.id == enemy.id || ++neighbours > max_neighbours) return;
    const Vec apart = position - other.position;
    const Fixed overlap = build.radius + other.radius - length_of(apart);
    const Angle away = apart == Vec{}
                           ? Angle::wrapped(static_cast<std::int64_t>(mix(enemy.id.value)))
                           : direction_of(apart);
    way = limited(way + polar(overlap / 2, away), max_speed);
  });
  return way;
}

}  // namespace

void think(World& world, Enemy& enemy, const EnemyKind& kind) {
  const std::int32_t ticks = world.game.tick_rate / decisions_per_second;
  // Spread by id, so that a wave that came at once does not think at once.
  enemy.next_decision =
      world.tick + ticks - static_cast<std::int32_t>((world.tick.value + enemy.id.value) % ticks);

  const Vec position = enemy.body.position;
  const Target* quarry = world.targets.nearest_foe(position, kind.sight, Allegiance::of_enemies(),
                                                   [](const Target& /*target*/) { return true; });
  enemy.quarry = quarry != nullptr ? quarry->actor : EntityRef{};
  enemy.sees_quarry = false;
  if (!enemy.is_driven) enemy.stride = {};
  if (quarry == nullptr) return;

  const Vec offset = quarry->position - position;
  const auto is_in_range = [&](const Arm& arm) {
    const Fixed slack = (kind.build.speed + world.game.player.build.speed) * ticks;
    return is_within(offset, world.game.weapons[arm.weapon].pattern.range + slack);
  };
  enemy.aim = direction_of(offset);
  enemy.sees_quarry = std::ranges::any_of(enemy.arms, is_in_range) &&
                      world.game.arena.can_see(position, quarry->position);

  const auto distance = wanted_distance(kind, *quarry);
  if (!distance || enemy.is_driven) return;
  const Vec approach =
      limited(polar((length_of(offset) - *distance) / ticks, enemy.aim), kind.build.speed);
  enemy.stride = limited(approach + elbow_room(world, enemy, kind.build) / ticks, kind.build.speed);
}

}  // namespace volley::sim

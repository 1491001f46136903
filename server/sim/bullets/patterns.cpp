#include "server/sim/bullets/patterns.hpp"

#include "server/sim/bullets/lifecycle.hpp"
#include "server/sim/bullets/plans.hpp"

namespace volley::sim {
namespace {

std::uint8_t reach_of(const Muzzle& muzzle, const Pattern& pattern, const Ballistics& ballistics) {
  const Motion& first = ballistics.phases[0];
  if (!muzzle.point || first.movement != Movement::lob) return muzzle.reach;
  const std::int64_t range = std::max<std::int64_t>(
      std::int64_t{pattern.speed.value_or(first.speed).raw} * ballistics.end_of(0), 1);
  const std::int64_t distance = length_of(*muzzle.point - muzzle.origin).raw;
  return static_cast<std::uint8_t>((std::min(distance, range) * Intent::full_reach + range / 2) /
                                   range);
}

void set_damage(World& world, BulletRef bullet, Health damage) {
  if (const auto row = find_row(world, bullet))
    open_behaviour_state(world, bullet, *row).extras.damage = damage;
}

// Counts the remaining pellets as refused, in the pool that has just refused one.
void refuse_more(World& world, const Muzzle& muzzle, BulletKindIndex kind, int pellets) {
  if (const auto& kind_pool = world.kind_pools[kind];
      kind_pool && kind_pool->is_at(pool::Cap::hard)) {
    kind_pool->refuse(pool::Cap::hard, pellets);
  } else {
    world.pools[muzzle.pool]->bullets.refuse(muzzle.cap, pellets);
  }
}

}  // namespace

bool take_aim(World& world, const Pattern& pattern, Muzzle& muzzle) {
  if (!pattern.aimed || muzzle.point) return true;
  const Allegiance own = world.pools[muzzle.pool]->allegiance;
  const Target* foe =
      world.targets.nearest_foe(muzzle.origin, pattern.range, own, [&](const Target& target) {
        return target.id != muzzle.source.spared &&
               world.obstacles.can_see(muzzle.origin, target.position, own.side);
      });
  if (foe == nullptr) return false;
  const auto seen = world.targets.as_seen(*foe, muzzle.source.rewind_ticks);
  muzzle.point = seen ? seen->position : foe->position;
  muzzle.aim = direction_of(*muzzle.point - muzzle.origin);
  return true;
}

bool fire_pattern(World& world, const Pattern& pattern, const Muzzle& muzzle) {
  const bool draws_seed = pattern.jitter > 0 && !muzzle.seed;
  const auto seed =
      static_cast<std::uint8_t>(draws_seed ? world.random.next() : muzzle.seed.value_or(0));
  const Fan fan = pattern.fan(muzzle.aim, muzzle.earlier_shots, muzzle.extra_pellets, seed);
  const std::uint8_t pellets = fan.pellets;

  const Ballistics& ballistics = world.game.bullets[pattern.bullet].ballistics;
  Shot shot{.kind = pattern.bullet,
            .origin = muzzle.origin,
            .source = muzzle.source,
            .reach = reach_of(muzzle, pattern, ballistics),
            .fan = pellets > 1 ? fan : Fan{}};
  for (; shot.pellet < pellets; ++shot.pellet) {
    shot.angle = fan.angle_of(shot.pellet);
    shot.speed = pattern.speed_of(ballistics.phases[0], shot.pellet, muzzle.earlier_shots);
    const std::optional<BulletRef> bullet = launch_bullet(world, muzzle.pool, muzzle.cap, shot);
    if (!bullet) {
      refuse_more(world, muzzle, shot.kind, pellets - shot.pellet - 1);
      break;
    }
    if (muzzle.damage) set_damage(world, *bullet, *muzzle.damage);
    for (const CourseChange& change : muzzle.changes) announce(world, *bullet, change);
  }
  return shot.pellet > 0;
}

void emit(World& world, const Pattern& pattern, const Bullet& parent, std::int32_t earlier_shots,
          EntityId spared) {
  Muzzle muzzle{.pool = parent.ref.pool,
                .cap = pool::Cap::soft,
                .source = parent.source,
                .origin = parent.position,
                .aim = parent.angle,
                .earlier_shots = earlier_shots};
  muzzle.source.spared = spared;
  if (take_aim(world, pattern, muzzle)) fire_pattern(world, pattern, muzzle);
}

}  // namespace volley::sim

#include "server/sim/bullets/lifecycle.hpp"

#include "server/sim/bullets/legs.hpp"
#include "server/sim/bullets/plans.hpp"

namespace volley::sim {
namespace {

// Retires the weapon's oldest bullet. Returns false if that was launched in this very tick, or if
// the pool would still be at its soft cap.
bool retire_oldest(World& world, PoolIndex owner, WeaponIndex weapon) {
  OwnerPool& pool = *world.pools[owner];
  const std::uint32_t soft_cap = pool.bullets.caps().soft_cap();
  if (soft_cap != 0 && pool.bullets.size() > soft_cap) return false;
  const auto row = pool.launch_orders[weapon].oldest(pool.bullets);
  return row && pool.bullets.at<column::Life>(*row).launch.tick != world.tick &&
         retire_bullet(world, {owner, pool.bullets.handle_at(*row)});
}

void note_death(World& world, const BulletRef& bullet, BulletRow row, Death death) {
  const BulletLife& life = row.at<column::Life>();
  BulletDied died{
      .id = life.launch.id,
      .bullet = bullet,
      .kind = life.launch.kind,
      .expiry = row.at<column::Due>(),
      .earlier_changes = static_cast<std::uint32_t>(world.events.course_changes.size())};
  if (life.state != nullptr) {
    const Ballistics& ballistics = world.game.bullets[life.launch.kind].ballistics;
    died.is_foreseeable = death.cause == Cause::wall && !death.is_at_blocker &&
                          is_closed_form(ballistics.phases[life.phase()].movement);
    died.expiry = life.launch.tick + ballistics.lifetime_ticks;
    // A planned stop lengthens a life.
    if (const Plan* plan = plan_of(world, *life.state); plan != nullptr && plan->changes.size() > 0)
      died.expiry = plan->changes[plan->changes.size() - 1].tick + ballistics.lifetime_ticks;
  }
  if (life.state != nullptr || world.tick < died.expiry) world.events.deaths.push_back(died);
}

void release_bullet(World& world, const BulletRef& bullet, BulletRow row, Death death) {
  note_death(world, bullet, row, death);
  if (world.observer != nullptr) world.observer->note_ending(bullet, position_of(row));
  const BulletLife& life = row.at<column::Life>();
  if (const BehaviourState* state = life.state) {
    release_hit_set(world.hit_sets, state->hit_set);
    if (plan_of(world, *state) != nullptr) world.plans.release(state->extras.plan);
    if (const auto& kind_pool = world.kind_pools[life.launch.kind])
      kind_pool->release(state->kind_slot);
  }
  world.pools[bullet.pool]->bullets.release(row);
}

}  // namespace

std::optional<BulletRef> launch_bullet(World& world, PoolIndex owner, pool::Cap cap,
                                       const Shot& shot) {
  OwnerPool& pool = *world.pools[owner];
  const std::optional<WeaponIndex> weapon =
      cap == pool::Cap::hard ? shot.source.weapon : std::nullopt;
  const bool retires_oldest = weapon && world.game.weapons[*weapon].retires_oldest;
  // One for one, even where sub-bullets have filled the pool past its hard cap.
  if (retires_oldest && pool.bullets.is_at(cap) && retire_oldest(world, owner, *weapon)) {
    cap = pool::Cap::soft;
  }

  KindPool* kind_pool = world.kind_pools[shot.kind].get();
  if (kind_pool != nullptr && kind_pool->is_at(pool::Cap::hard)) {
    kind_pool->refuse(pool::Cap::hard, 1);
    return std::nullopt;
  }

  const BulletKind& kind = world.game.bullets[shot.kind];
  const bool is_lob = kind.ballistics.phases[0].movement == Movement::lob;
  const Launch launch{.id = world.next_life,
                      .tick = world.tick,
                      .origin = world.game.arena.snap_down(shot.origin),
                      .angle = shot.angle,
                      .kind = shot.kind,
                      .seat = pool.seat,
                      .reach = is_lob ? shot.reach : Intent::full_reach,
                      .pellet = shot.pellet,
                      .fan = shot.fan,
                      .speed = shot.speed};
  const pool::Taken taken = pool.bullets.take(cap, {}, {}, {}, {}, {}, {}, {launch, shot.source});
  if (taken.refusal) return std::nullopt;

  const BulletRow row = pool.bullets.cursor(pool.bullets.size() - 1);
  if (!kind.is_plain())
    row.at<column::Life>().state = pool.bullets.side_storage(taken.handle, BehaviourState{});
  const BulletRef bullet{.pool = owner, .handle = taken.handle, .last_seen = row.row()};
  world.next_life = world.next_life + 1;
  if (shot.source.rewind_ticks > 0)
    world.targets.expect_rewind(shot.source.rewind_ticks, kind.ballistics.lifetime_ticks);
  world.events.launches.push_back({.launch = launch, .bullet = bullet});
  if (retires_oldest) pool.launch_orders[*weapon].add(taken.handle, pool.bullets);
  begin_leg(world, bullet, row, world.trajectory(shot.kind).first_course(launch));
  if (kind_pool != nullptr)
    find_behaviour_state(world, bullet)->kind_slot =
        kind_pool->take(pool::Cap::hard, bullet).handle;
  if (world.observer != nullptr && !kind.script.file.empty()) world.observer->note_begun(bullet);
  return bullet;
}

void end_bullet(World& world, Rules& rules, BulletRef bullet, Death death) {
  auto row = find_row(world, bullet);
  if (row && row->at<column::Life>().state != nullptr) {
    const Bullet dying = copy_of(world, bullet, *row);
    for (const auto& behaviour : world.phase_of(dying).behaviours)
      behaviour->on_death(world, rules, dying, death);
    // The rules may have moved or removed it meanwhile.
    row = find_row(world, bullet);
  }
  if (row) release_bullet(world, bullet, *row, death);
}

bool retire_bullet(World& world, BulletRef bullet) {
  const auto row = find_row(world, bullet);
  if (row) release_bullet(world, bullet, *row, {Cause::removed});
  return row.has_value();
}

BehaviourState& open_behaviour_state(World& world, BulletRef bullet, BulletRow row) {
  BulletLife& life = row.at<column::Life>();
  if (life.state != nullptr) return *life.state;
  const Trajectory trajectory = world.trajectory(life.launch.kind);
  const Leg leg = trajectory.begin(trajectory.first_course(life.launch));
  life.state = world.pools[bullet.pool]->bullets.side_storage(
      bullet.handle,
      BehaviourState{.leg = leg, .next_act = leg.course.tick - 1, .angle = life.launch.angle});
  return *life.state;
}

Bullet copy_of(World& world, BulletRef bullet, BulletRow row) {
  const BulletLife& life = row.at<column::Life>();
  Bullet copy{.ref = bullet,
              .id = life.launch.id,
              .source = life.source,
              .position = position_of(row),
              .angle = life.launch.angle,
              .kind = life.launch.kind,
              .phase = life.phase()};
  if (const BehaviourState* state = life.state) {
    copy.angle = state->heading(world.tick);
    copy.extras.damage = state->extras.damage;
    copy.phase_age = state->phase_age(world.tick, world.motion_of(copy));
    const bool is_sword = world.motion_of(copy).movement == Movement::orbit;
    if (const Entity owner = is_sword ? world.find_in_play(life.source.owner) : Entity()) {
      const auto wall =
          world.obstacles.cast(owner.position(), copy.position, owner.allegiance().side);
      if (wall) copy.position = wall->stop.point;
    }
  }
  return copy;
}

}  // namespace volley::sim

#include "server/sim/appointments.hpp"

#include <bit>

#include "server/sim/bullets.hpp"
#include "server/sim/legs.hpp"
#include "server/sim/redirection.hpp"

namespace volley::sim {
namespace {

// How many bullets ahead of their turn to ask for their state.
constexpr std::size_t prefetch_distance = 4;

// False if the bullet has died or changed its phase meanwhile.
bool run_acts(World& world, const Bullet& bullet, std::uint32_t alerted) {
  const Phase& phase = world.phase_of(bullet);
  const auto act = [&](const Behaviour& behaviour) {
    behaviour.act(world, bullet);
    const BulletLife* life = find_bullet(world, bullet.ref);
    return life != nullptr && life->phase() == bullet.phase;
  };
  for (const auto& behaviour : phase.behaviours) {
    const auto& timer = behaviour->timer();
    if (timer && timer->next_after(bullet.phase_age - 1) == bullet.phase_age && !act(*behaviour))
      return false;
  }
  for (; alerted != 0; alerted &= alerted - 1) {
    if (!act(*phase.watchers[std::countr_zero(alerted)])) return false;
  }
  return true;
}

bool stays_at_edge(const World& world, BulletRow row, const Mind& mind, Vec point) {
  const BulletKind& kind = world.game.bullets[row.at<column::Life>().launch.kind];
  return !kind.script.is_released_outside &&
         mind.leg.clock_at(world.tick) < kind.ballistics.lifetime_ticks &&
         !world.game.arena.bounds().grown(Fixed::units(-1)).holds(point);
}

void end_leg(World& world, const Appointment& appointment, BulletRow row, const Mind& mind) {
  const Trajectory trajectory = world.trajectory(row.at<column::Life>().launch.kind);
  const auto course =
      trajectory.onward(mind.leg, world.tick, copy_of(world, appointment.bullet, row).position,
                        mind.angle, appointment.stop);
  if (!course && appointment.stop && stays_at_edge(world, row, mind, appointment.stop->point)) {
    redirect_bullet(world, appointment.bullet,
                    {.origin = appointment.stop->point, .is_at_rest = true});
  } else if (!course) {
    retire_bullet(world, appointment.bullet, {appointment.stop ? Cause::wall : Cause::expiry});
  } else if (is_closed_form(trajectory.motion_of(mind.leg).movement)) {
    begin_leg(world, appointment.bullet, row, *course);
  } else {
    revise_course(world, appointment.bullet, row, *course);
  }
}

void keep(World& world, const Appointment& appointment) {
  auto row = find_row(world, appointment.bullet);
  if (!row) return;
  const Mind* mind = row->at<column::Life>().mind;
  if (mind == nullptr || appointment.is_spent) {
    retire_bullet(world, appointment.bullet);
    return;
  }
  // A hit has sent it into its next phase since the pass, and that has other watchers.
  if (row->at<column::PhaseId>() != appointment.phase_id) return;

  if (mind->next_act == world.tick || appointment.alerted != 0) {
    if (!run_acts(world, copy_of(world, appointment.bullet, *row), appointment.alerted)) return;
    // The rules may have removed another bullet, and so moved this one.
    row = find_row(world, appointment.bullet);
    mind = find_mind(world, appointment.bullet);
    if (!row || mind == nullptr) return;
  }
  // The wall was on its old course.
  const bool is_redirected = mind->leg.course.tick == world.tick;
  if ((appointment.stop && !is_redirected) || mind->leg.end == world.tick) {
    end_leg(world, appointment, *row, *mind);
  } else {
    schedule(world, *row);
  }
}

}  // namespace

void keep_appointments(World& world) {
  const std::vector<Appointment>& all = world.appointments;
  for (std::size_t at = 0; at < all.size(); ++at) {
    if (at + prefetch_distance < all.size()) {
      const BulletRef coming = all[at + prefetch_distance].bullet;
      BulletPool& bullets = world.pools[coming.pool]->bullets;
      if (coming.last_seen < bullets.size()) prefetch_life(bullets.cursor(coming.last_seen));
    }
    keep(world, all[at]);
  }
}

void trigger_bullet(World& world, BulletRef bullet) {
  const auto row = find_row(world, bullet);
  const Mind* mind = find_mind(world, bullet);
  if (!row || mind == nullptr) return;
  const Bullet copy = copy_of(world, bullet, *row);
  const std::vector<Motion>& phases = world.game.bullets[copy.kind].ballistics.phases;
  if (copy.phase + 1U == phases.size()) {
    retire_bullet(world, bullet, {Cause::trigger});
    return;
  }
  const Motion& next = phases[copy.phase + 1];
  revise_course(world, bullet, *row,
                {.tick = world.tick,
                 .origin = copy.position,
                 .speed = next.speed,
                 .angle = copy.angle,
                 .clock = static_cast<std::uint16_t>(next.from_age),
                 .bounces = mind->leg.course.bounces});
}

void retire_orphans(World& world) {
  for (const auto& [bullet, owner] : world.attached) {
    const BulletLife* life = world.actor(owner) == nullptr ? find_bullet(world, bullet) : nullptr;
    if (life == nullptr) continue;
    const Motion& motion = world.game.bullets[life->launch.kind].ballistics.phases[life->phase()];
    if (is_attached(motion.movement)) retire_bullet(world, bullet);
  }
  world.attached.clear();
}

}  // namespace volley::sim

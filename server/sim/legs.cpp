#include "server/sim/legs.hpp"

#include <cassert>
#include <utility>

#include "server/sim/behaviour.hpp"

namespace volley::sim {
namespace {

Mind& mind_of(const BulletLife& life) {
  Mind* mind = life.mind;
  assert(mind != nullptr);
  return *mind;
}

void note_revision(World& world, BulletRef bullet, Mind& mind) {
  mind.revised = mind.leg.course;
  mind.is_revised = true;
  world.events.revisions.push_back(bullet);
}

// What the last phase's behaviours chose or remembered must not bind this one's.
void enter_phase(World& world, const BulletKind& kind, Mind& mind, std::uint8_t phase) {
  const Phase& before = kind.phases[mind.leg.phase];
  mind.rested_ticks = 0;
  if (kind.phases[phase].steering != before.steering) mind.target = {};
  if (kind.phases[phase].cooldown_ticks != before.cooldown_ticks) {
    release_hit_set(world.hit_sets, std::exchange(mind.hit_set, {}));
  }
}

// True if the clients have to be told the owner.
bool attach(World& world, BulletRef bullet, BulletRow row) {
  const BulletLife& life = row.at<column::Life>();
  Leg& leg = mind_of(life).leg;
  world.attached.push_back({bullet, life.source.owner});
  const Actor* owner = world.actor(life.source.owner);
  if (owner == nullptr) return false;

  const Vec offset = world.trajectory(life.launch.kind).position_at(leg, world.tick);
  set_position(row, owner->body.position + offset);
  leg.course.origin = {};
  leg.course.anchor = owner->id;
  return !life.source.owner.seat();
}

void begin_leg(World& world, BulletRef bullet, BulletRow row, const Course& course, bool is_news) {
  const BulletLife& life = row.at<column::Life>();
  const Trajectory trajectory = world.trajectory(life.launch.kind);
  const Leg leg = trajectory.begin(course);
  const Movement movement = trajectory.motion_of(leg).movement;
  const bool is_even = movement == Movement::straight || movement == Movement::lob;
  set_position(row, course.origin);
  set_velocity(row, is_even ? leg.way : Vec{});
  row.at<column::Due>() = leg.end;
  row.at<column::PhaseId>() = world.first_phase_ids[life.launch.kind] + leg.phase;

  Mind* mind = life.mind;
  if (mind == nullptr) return;
  if (leg.phase != mind->leg.phase)
    enter_phase(world, world.game.bullets[life.launch.kind], *mind, leg.phase);
  mind->leg = leg;
  mind->angle = course.angle;
  schedule(world, row);
  const bool needs_anchor = is_attached(movement) && attach(world, bullet, row);
  if (is_news || needs_anchor) note_revision(world, bullet, *mind);
}

}  // namespace

void begin_leg(World& world, BulletRef bullet, BulletRow row, const Course& course) {
  begin_leg(world, bullet, row, course, false);
}

void revise_course(World& world, BulletRef bullet, BulletRow row, Course course) {
  course.origin = world.game.arena.snap_down(course.origin);
  course.speed = drift_speed(course.speed);
  begin_leg(world, bullet, row, course, true);
}

void correct_clients(World& world, BulletRef bullet, BulletRow row) {
  const BulletLife& life = row.at<column::Life>();
  Mind& mind = mind_of(life);
  mind.leg = world.trajectory(life.launch.kind)
                 .begin({.tick = world.tick,
                         .origin = world.game.arena.snap(position_of(row)),
                         .speed = drift_speed(length_of(velocity_of(row))),
                         .angle = mind.angle,
                         .clock = static_cast<std::uint16_t>(mind.leg.clock_at(world.tick)),
                         .bounces = mind.leg.course.bounces});
  note_revision(world, bullet, mind);
}

void schedule(World& world, BulletRow row) {
  const BulletLife& life = row.at<column::Life>();
  Mind& mind = mind_of(life);
  const BulletKind& kind = world.game.bullets[life.launch.kind];
  const Motion& motion = kind.ballistics.phases[mind.leg.phase];
  const Phase& phase = kind.phases[mind.leg.phase];

  const std::int32_t phase_age = mind.phase_age(world.tick, motion);
  std::int32_t wait = max_lifetime_ticks + 1;
  for (const auto& behaviour : phase.behaviours) {
    const auto& timer = behaviour->timer();
    const auto next = timer ? timer->next_after(phase_age) : std::nullopt;
    if (next) wait = std::min(wait, *next - phase_age);
  }
  mind.next_act = world.tick + wait;
  row.at<column::Due>() =
      is_restless(motion, phase) ? world.tick + 1 : std::min(mind.next_act, mind.leg.end);
}

}  // namespace volley::sim

#include "server/sim/bullets/legs.hpp"

#include <cassert>
#include <utility>

#include "protocol/motion/drift.hpp"
#include "server/sim/behaviours/behaviour.hpp"

namespace volley::sim {
namespace {

BehaviourState& state_of(const BulletLife& life) {
  BehaviourState* state = life.state;
  assert(state != nullptr);
  return *state;
}

// Whether a phase's bullets need the narrow phase in every tick.
bool is_due_every_tick(const Motion& motion, const Phase& phase) {
  return (motion.movement != Movement::straight && motion.movement != Movement::lob) ||
         !phase.watchers.empty() || (phase.solid && motion.radius > max_covered_radius);
}

// What the last phase's behaviours chose or remembered must not bind this one's.
void enter_phase(World& world, const BulletKind& kind, BehaviourState& state, std::uint8_t phase) {
  const Phase& before = kind.phases[state.leg.phase];
  state.rested_ticks = 0;
  if (kind.phases[phase].steering != before.steering) state.target = {};
  if (kind.phases[phase].cooldown_ticks != before.cooldown_ticks) {
    release_hit_set(world.hit_sets, std::exchange(state.hit_set, {}));
  }
}

// Returns true if the owner is no player, so that the launch's seat does not identify it.
bool attach(World& world, BulletRef bullet, BulletRow row) {
  const BulletLife& life = row.at<column::Life>();
  Leg& leg = state_of(life).leg;
  world.scratch.attached.push_back({bullet, life.source.owner});
  const Entity owner = world.find_in_play(life.source.owner);
  if (!owner) return false;

  put_with_owner(world, bullet, row, owner);
  leg.course.origin = {};
  leg.course.anchor = owner.seat() ? EntityId{} : owner.id();
  return !life.source.owner.seat;
}

void begin_leg(World& world, BulletRef bullet, BulletRow row, const Course& course,
               bool is_revision) {
  const BulletLife& life = row.at<column::Life>();
  const Trajectory trajectory = world.trajectory(life.launch.kind);
  const Leg leg = trajectory.begin(course);
  const Movement movement = trajectory.motion_of(leg).movement;
  const bool is_even = movement == Movement::straight || movement == Movement::lob;
  set_position(row, course.origin);
  if (world.observer != nullptr) world.observer->note_placed(bullet, course.origin);
  set_velocity(row, is_even ? leg.way : Vec{});
  row.at<column::Due>() = leg.end;
  row.at<column::PhaseId>() = world.first_phase_ids[life.launch.kind] + leg.phase;

  BehaviourState* state = life.state;
  if (state == nullptr) return;
  if (leg.phase != state->leg.phase)
    enter_phase(world, world.game.bullets[life.launch.kind], *state, leg.phase);
  state->leg = leg;
  state->angle = course.angle;
  schedule(world, row);
  const bool needs_anchor = is_attached(movement) && attach(world, bullet, row);
  if (is_revision || needs_anchor)
    world.events.course_changes.push_back({bullet, state->leg.course});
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

void put_with_owner(World& world, BulletRef bullet, BulletRow row, Entity owner) {
  const BulletLife& life = row.at<column::Life>();
  const Vec offset = world.trajectory(life.launch.kind).position_at(state_of(life).leg, world.tick);
  set_position(row, owner.position() + offset);
  if (world.observer != nullptr) world.observer->note_placed(bullet, position_of(row));
}

void schedule(World& world, BulletRow row) {
  const BulletLife& life = row.at<column::Life>();
  BehaviourState& state = state_of(life);
  const BulletKind& kind = world.game.bullets[life.launch.kind];
  const Motion& motion = kind.ballistics.phases[state.leg.phase];
  const Phase& phase = kind.phases[state.leg.phase];

  const std::int32_t phase_age = state.phase_age(world.tick, motion);
  std::int32_t wait = max_lifetime_ticks + 1;
  for (const auto& behaviour : phase.behaviours) {
    const auto& timer = behaviour->timer();
    const auto next = timer ? timer->next_after(phase_age) : std::nullopt;
    if (next) wait = std::min(wait, *next - phase_age);
  }
  state.next_act = world.tick + wait;
  row.at<column::Due>() =
      is_due_every_tick(motion, phase) ? world.tick + 1 : std::min(state.next_act, state.leg.end);
}

}  // namespace volley::sim

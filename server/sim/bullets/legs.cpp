#include "server/sim/bullets/legs.hpp"

#include <cassert>
#include <utility>

#include "protocol/motion/drift.hpp"
#include "server/sim/behaviours/behaviour.hpp"
#include "server/sim/bullets/plans.hpp"

namespace volley::sim {
namespace {

BehaviourState& state_of(const BulletLife& life) {
  BehaviourState* state = life.state;
  assert(state != nullptr);
  return *state;
}

// What the last phase's behaviours chose or remembered must not bind this one's.
void enter_phase(World& world, const BulletKind& kind, BehaviourState& state, std::uint8_t phase) {
  const Phase& before = kind.phases[state.leg.phase];
  state.rested_ticks = 0;
  drop_aim_for(world, state, phase);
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

// What a client needs to work a leg out, besides the last one.
enum class Basis : std::uint8_t { nothing, plan, revision };

void begin_leg(World& world, BulletRef bullet, BulletRow row, const Course& course, Basis basis) {
  const BulletLife& life = row.at<column::Life>();
  const Trajectory trajectory = world.trajectory(life.launch.kind);
  const Leg leg = trajectory.begin(course);
  const Movement movement = trajectory.motion_of(leg).movement;
  const bool is_even = is_free(movement) || movement == Movement::lob;
  set_position(row, course.origin);
  if (world.observer != nullptr) world.observer->note_placed(bullet, course.origin);
  set_velocity(row, is_even ? leg.way : Vec{});
  if (leg.turns()) set_velocity(row, trajectory.stretch_at(leg, course.tick).step);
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
  if (basis == Basis::nothing && !needs_anchor) return;
  world.events.course_changes.push_back(
      {bullet, state->leg.course, basis == Basis::plan && !needs_anchor, false, life.launch.kind});
}

}  // namespace

void begin_leg(World& world, BulletRef bullet, BulletRow row, const Course& course) {
  begin_leg(world, bullet, row, course, Basis::nothing);
}

void begin_planned_leg(World& world, BulletRef bullet, BulletRow row, const Course& course) {
  begin_leg(world, bullet, row, course, Basis::plan);
}

void revise_course(World& world, BulletRef bullet, BulletRow row, Course course) {
  course.origin = world.game.arena.snap_down(course.origin);
  course.speed = drift_speed(course.speed);
  begin_leg(world, bullet, row, course, Basis::revision);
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
  if (const Plan* plan = plan_of(world, state); plan != nullptr && plan->changes.size() > 0)
    wait = std::clamp(plan->changes[0].tick - world.tick, 1, wait);
  state.next_act = world.tick + wait;
  if (state.leg.turns()) {
    const std::int32_t side = world.trajectory(life.launch.kind).arc_of(state.leg).side_ticks();
    wait = std::min(wait, side - (world.tick - state.leg.course.tick) % side);
  }
  row.at<column::Due>() = is_due_every_tick(motion, phase)
                              ? world.tick + 1
                              : std::min(world.tick + wait, state.leg.end);
}

}  // namespace volley::sim

#include "server/sim/bullets/plans.hpp"

#include "server/sim/bullets/legs.hpp"
#include "server/sim/bullets/lifecycle.hpp"

namespace volley::sim {
namespace {

Plan& open_plan(World& world, BehaviourState& state) {
  if (plan_of(world, state) == nullptr)
    state.extras.plan = world.plans.take(pool::Cap::hard, Plan{}).handle;
  return *world.plans.get(state.extras.plan);
}

void release_if_done(World& world, BehaviourState& state, const Plan& plan) {
  if (!plan.aim && plan.changes.size() == 0)
    world.plans.release(std::exchange(state.extras.plan, {}));
}

std::optional<CourseChange> take_due_change(World& world, BehaviourState& state) {
  Plan* plan = world.plans.get(state.extras.plan);
  if (plan == nullptr || plan->changes.size() == 0 || plan->changes[0].tick > world.tick)
    return std::nullopt;
  const CourseChange due = plan->changes[0];
  plan->changes.erase_if([plan](const CourseChange& one) { return &one == plan->changes.begin(); });
  release_if_done(world, state, *plan);
  return due;
}

}  // namespace

bool announce(World& world, BulletRef bullet, const CourseChange& change) {
  const auto row = find_row(world, bullet);
  if (!row) return true;
  BehaviourState& state = open_behaviour_state(world, bullet, *row);
  Plan::Changes& changes = open_plan(world, state).changes;
  if (changes.full()) return false;
  CourseChange* place = std::ranges::upper_bound(changes, change.tick, {}, &CourseChange::tick);
  changes.push_back(change);
  std::rotate(place, changes.end() - 1, changes.end());
  // Hits come before deferred actions, so this tick's act may be still to come.
  const bool is_due = state.next_act == world.tick;
  schedule(world, *row);
  if (is_due) state.next_act = world.tick;
  world.events.plan_changes.push_back({bullet, change.speed.value_or(Fixed{})});
  return true;
}

void aim_ahead(World& world, const Bullet& bullet, std::uint8_t phase) {
  const Vec size = world.game.arena.size();
  const Target* foe = world.targets.nearest_foe(
      bullet.position, size.x + size.y, world.allegiance_of(bullet),
      [&](const Target& target) { return target.id != bullet.source.spared; });
  BehaviourState* state = find_behaviour_state(world, bullet.ref);
  if (foe == nullptr || state == nullptr) return;
  const auto seen = world.targets.as_seen(*foe, bullet.source.rewind_ticks);
  open_plan(world, *state).aim = {world.game.arena.snap(seen ? seen->position : foe->position),
                                  phase};
  world.events.plan_changes.push_back({bullet.ref});
}

std::optional<Vec> aim_for(const World& world, const BehaviourState& state, std::size_t phase) {
  const Plan* plan = plan_of(world, state);
  if (plan == nullptr || !plan->aim || plan->aim->phase != phase) return std::nullopt;
  return plan->aim->point;
}

void drop_aim_for(World& world, BehaviourState& state, std::uint8_t phase) {
  Plan* plan = world.plans.get(state.extras.plan);
  if (plan == nullptr || !plan->aim || plan->aim->phase > phase) return;
  plan->aim.reset();
  release_if_done(world, state, *plan);
}

void follow_plan(World& world, BulletRef bullet) {
  const auto row = find_row(world, bullet);
  BehaviourState* state = row ? row->at<column::Life>().state : nullptr;
  if (!row || state == nullptr) return;
  const Trajectory trajectory = world.trajectory(row->at<column::Life>().launch.kind);
  while (std::optional<CourseChange> change = take_due_change(world, *state)) {
    // A script that has just set the bullet's course may have put the change off by a tick.
    const bool is_on_time = std::exchange(change->tick, world.tick) == world.tick;
    const Course course =
        trajectory.changed(state->leg, position_of(*row), state->heading(world.tick), *change);
    state->rested_ticks += state->leg.clock_at(world.tick) - course.clock;
    if (is_on_time && is_closed_form(trajectory.motion_of(state->leg).movement)) {
      begin_planned_leg(world, bullet, *row, course);
    } else {
      revise_course(world, bullet, *row, course);
    }
  }
}

}  // namespace volley::sim

#include "server/sim/bullets/deferred_actions.hpp"

#include <bit>
#include <functional>

#include "server/sim/bullets/legs.hpp"
#include "server/sim/bullets/lifecycle.hpp"
#include "server/sim/bullets/plans.hpp"
#include "server/sim/bullets/redirection.hpp"

namespace volley::sim {
namespace {

// A hit that steers the bullet in its phase's last tick begins the next phase at once, even during
// these acts. The timers of the phase that has ended are still due, but its watchers saw another
// course.
void run_acts(World& world, Rules& rules, const DeferredAction& action, BulletRow row) {
  Bullet bullet = copy_of(world, action.bullet, row);
  bullet.phase = static_cast<std::uint8_t>(action.phase_id - world.first_phase_ids[bullet.kind]);
  bullet.phase_age = action.phase_age;
  const Phase& phase = world.phase_of(bullet);
  for (const auto& behaviour : phase.behaviours) {
    const auto& timer = behaviour->timer();
    if (timer && timer->next_after(bullet.phase_age - 1) == bullet.phase_age &&
        find_row(world, bullet.ref))
      behaviour->act(world, rules, bullet);
  }
  for_each_bit(action.alerted, 0, [&](std::uint32_t watcher) {
    const BulletLife* life = find_bullet(world, bullet.ref);
    if (life != nullptr && life->phase() == bullet.phase)
      phase.watchers[watcher]->act(world, rules, bullet);
  });
}

bool stays_at_edge(const World& world, BulletRow row, const BehaviourState& state, Vec point) {
  const BulletKind& kind = world.game.bullets[row.at<column::Life>().launch.kind];
  return !kind.script.is_released_outside &&
         state.leg.clock_at(world.tick) < kind.ballistics.lifetime_ticks &&
         !world.game.arena.bounds().grown(Fixed::units(-1)).holds(point);
}

// `is_foreseeable` is whether clients can work the course out.
void go_on(World& world, const Bullet& bullet, BulletRow row, Course course, bool is_foreseeable) {
  const std::size_t phase = world.game.bullets[bullet.kind].ballistics.phase_at(course.clock);
  const std::optional<Vec> aim = aim_for(world, *row.at<column::Life>().state, phase);
  if (aim) course = world.trajectory(bullet.kind).aimed(course, *aim);
  if (!is_foreseeable) {
    revise_course(world, bullet.ref, row, course);
  } else if (aim) {
    begin_planned_leg(world, bullet.ref, row, course);
  } else {
    begin_leg(world, bullet.ref, row, course);
  }
}

void end_leg(World& world, Rules& rules, const DeferredAction& action, BulletRow row,
             const BehaviourState& state) {
  const Trajectory trajectory = world.trajectory(row.at<column::Life>().launch.kind);
  const Bullet bullet = copy_of(world, action.bullet, row);
  const auto course =
      trajectory.onward(state.leg, world.tick, bullet.position, bullet.angle, action.stop);
  if (!course && action.stop && stays_at_edge(world, row, state, action.stop->point)) {
    redirect_bullet(world, action.bullet, {.origin = action.stop->point, .is_at_rest = true});
  } else if (!course) {
    end_bullet(world, rules, action.bullet,
               {.cause = action.stop ? Cause::wall : Cause::expiry,
                .is_at_blocker = action.is_at_blocker});
  } else {
    go_on(world, bullet, row, *course,
          is_closed_form(trajectory.motion_of(state.leg).movement) && !action.is_at_blocker);
  }
}

void run_action(World& world, Rules& rules, const DeferredAction& action) {
  auto row = find_row(world, action.bullet);
  if (!row) return;
  const BehaviourState* state = row->at<column::Life>().state;
  if (state == nullptr || action.is_spent) {
    retire_bullet(world, action.bullet);
    return;
  }
  const auto is_in_next_phase = [&] { return row->at<column::PhaseId>() != action.phase_id; };
  if (state->next_act == world.tick || action.alerted != 0 || is_in_next_phase()) {
    run_acts(world, rules, action, *row);
    // The rules may have removed another bullet, and so moved this one.
    row = find_row(world, action.bullet);
    if (!row || is_in_next_phase()) return;
  }
  // If the rules have redirected it, the wall was on its old course.
  const bool is_redirected = state->leg.course.tick == world.tick;
  if ((action.stop && !is_redirected) || state->leg.end == world.tick) {
    end_leg(world, rules, action, *row, *state);
  } else {
    schedule(world, *row);
  }
}

}  // namespace

void run_deferred_actions(World& world, Rules& rules) {
  for (const DeferredAction& action : world.scratch.deferred_actions) {
    run_action(world, rules, action);
    if (world.plans.size() > 0) follow_plan(world, action.bullet);
  }
}

void trigger_bullet(World& world, Rules& rules, BulletRef bullet) {
  const auto row = find_row(world, bullet);
  const BehaviourState* state = find_behaviour_state(world, bullet);
  if (!row || state == nullptr) return;
  const Bullet copy = copy_of(world, bullet, *row);
  const std::vector<Motion>& phases = world.game.bullets[copy.kind].ballistics.phases;
  if (copy.phase + 1U == phases.size()) {
    end_bullet(world, rules, bullet, {Cause::trigger});
    return;
  }
  const std::int32_t age = state->leg.clock_at(world.tick);
  const std::int32_t next_age = phases[copy.phase + 1].from_age;
  // Aiming that would have come in the part that is skipped comes now.
  for (std::size_t later = copy.phase + 1; later < phases.size(); ++later) {
    const std::int32_t aim_age = world.game.bullets[copy.kind].phases[later].aim_age;
    if (aim_age > age && aim_age <= next_age)
      aim_ahead(world, copy, static_cast<std::uint8_t>(later));
  }
  const Trajectory trajectory = world.trajectory(copy.kind);
  go_on(world, copy, *row,
        trajectory.continued(state->leg, world.tick, copy.position, copy.angle, next_age),
        /*is_foreseeable=*/false);
}

void settle_attached_bullets(World& world) {
  std::vector<Attachment>& attached = world.scratch.attached;
  const auto is_settled = [&](const Attachment& one) {
    return world.events.teleports.empty() && world.find_in_play(one.owner);
  };
  // So that no result depends on where a batch of the narrow phase has ended.
  const auto unordered =
      std::span(attached).first(std::exchange(world.scratch.unordered_attached, 0));
  std::ranges::sort(unordered.begin(),
                    std::ranges::partition(unordered, std::not_fn(is_settled)).begin(), {},
                    [](const Attachment& one) { return one.bullet.handle.generation; });
  for (const Attachment& one : attached) {
    const BulletRef bullet = one.bullet;
    const auto row = is_settled(one) ? std::nullopt : find_row(world, bullet);
    if (!row) continue;
    const BulletLife& life = row->at<column::Life>();
    if (!is_attached(world.game.bullets[life.launch.kind].ballistics.phases[life.phase()].movement))
      continue;
    if (const Entity owner = world.find_in_play(one.owner)) {
      put_with_owner(world, bullet, *row, owner);
    } else {
      retire_bullet(world, bullet);
    }
  }
  attached.clear();
}

}  // namespace volley::sim

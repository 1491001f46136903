#include "server/sim/bullets/deferred_actions.hpp"

#include <bit>

#include "server/sim/bullets/legs.hpp"
#include "server/sim/bullets/lifecycle.hpp"
#include "server/sim/bullets/redirection.hpp"

namespace volley::sim {
namespace {

// Returns false if the bullet has died or changed its phase meanwhile.
bool run_acts(World& world, Rules& rules, const Bullet& bullet, std::uint32_t alerted) {
  const Phase& phase = world.phase_of(bullet);
  const auto act = [&](const Behaviour& behaviour) {
    behaviour.act(world, rules, bullet);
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

bool stays_at_edge(const World& world, BulletRow row, const BehaviourState& state, Vec point) {
  const BulletKind& kind = world.game.bullets[row.at<column::Life>().launch.kind];
  return !kind.script.is_released_outside &&
         state.leg.clock_at(world.tick) < kind.ballistics.lifetime_ticks &&
         !world.game.arena.bounds().grown(Fixed::units(-1)).holds(point);
}

void end_leg(World& world, Rules& rules, const DeferredAction& action, BulletRow row,
             const BehaviourState& state) {
  const Trajectory trajectory = world.trajectory(row.at<column::Life>().launch.kind);
  const auto course = trajectory.onward(
      state.leg, world.tick, copy_of(world, action.bullet, row).position, state.angle, action.stop);
  if (!course && action.stop && stays_at_edge(world, row, state, action.stop->point)) {
    redirect_bullet(world, action.bullet, {.origin = action.stop->point, .is_at_rest = true});
  } else if (!course) {
    end_bullet(world, rules, action.bullet, {action.stop ? Cause::wall : Cause::expiry});
  } else if (is_closed_form(trajectory.motion_of(state.leg).movement)) {
    begin_leg(world, action.bullet, row, *course);
  } else {
    revise_course(world, action.bullet, row, *course);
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
  // A hit has sent it into its next phase since the pass, and that has other behaviours.
  if (row->at<column::PhaseId>() != action.phase_id) return;

  if (state->next_act == world.tick || action.alerted != 0) {
    if (!run_acts(world, rules, copy_of(world, action.bullet, *row), action.alerted)) return;
    // The rules may have removed another bullet, and so moved this one.
    row = find_row(world, action.bullet);
    state = find_behaviour_state(world, action.bullet);
    if (!row || state == nullptr) return;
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
  for (const DeferredAction& action : world.scratch.deferred_actions)
    run_action(world, rules, action);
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
  const Motion& next = phases[copy.phase + 1];
  revise_course(world, bullet, *row,
                {.tick = world.tick,
                 .origin = copy.position,
                 .speed = next.speed,
                 .angle = copy.angle,
                 .clock = static_cast<std::uint16_t>(next.from_age),
                 .bounces = state->leg.course.bounces});
}

void retire_orphans(World& world) {
  for (const auto& [bullet, owner] : world.scratch.attached) {
    const BulletLife* life = world.find_in_play(owner) ? nullptr : find_bullet(world, bullet);
    if (life == nullptr) continue;
    const Motion& motion = world.game.bullets[life->launch.kind].ballistics.phases[life->phase()];
    if (is_attached(motion.movement)) retire_bullet(world, bullet);
  }
  world.scratch.attached.clear();
}

}  // namespace volley::sim

#include "server/sim/bullets/deferred_actions.hpp"

#include <bit>

#include "server/sim/bullets/legs.hpp"
#include "server/sim/bullets/lifecycle.hpp"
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

void end_leg(World& world, Rules& rules, const DeferredAction& action, BulletRow row,
             const BehaviourState& state) {
  const Trajectory trajectory = world.trajectory(row.at<column::Life>().launch.kind);
  const auto course = trajectory.onward(
      state.leg, world.tick, copy_of(world, action.bullet, row).position, state.angle, action.stop);
  if (!course && action.stop && stays_at_edge(world, row, state, action.stop->point)) {
    redirect_bullet(world, action.bullet, {.origin = action.stop->point, .is_at_rest = true});
  } else if (!course) {
    end_bullet(world, rules, action.bullet,
               {.cause = action.stop ? Cause::wall : Cause::expiry,
                .is_at_blocker = action.is_at_blocker});
  } else if (is_closed_form(trajectory.motion_of(state.leg).movement) && !action.is_at_blocker) {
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

void settle_attached_bullets(World& world) {
  for (const auto& [bullet, owner_ref] : world.scratch.attached) {
    const Entity owner = world.find_in_play(owner_ref);
    const auto row =
        owner && world.events.teleports.empty() ? std::nullopt : find_row(world, bullet);
    if (!row) continue;
    const BulletLife& life = row->at<column::Life>();
    if (!is_attached(world.game.bullets[life.launch.kind].ballistics.phases[life.phase()].movement))
      continue;
    if (owner) {
      put_with_owner(world, bullet, *row, owner);
    } else {
      retire_bullet(world, bullet);
    }
  }
  world.scratch.attached.clear();
}

}  // namespace volley::sim

#include "server/sim/bullets/redirection.hpp"

#include "server/sim/bullets/legs.hpp"
#include "server/sim/bullets/lifecycle.hpp"
#include "server/sim/bullets/plans.hpp"

namespace volley::sim {
namespace {

// Rounding down would drag a bullet that is steered in every tick up and to the left.
Vec nearest_origin(const Arena& arena, Vec point) {
  const Vec nearest = arena.snap(point);
  return arena.cast(point, nearest) ? point : nearest;
}

// A lone bullet that was launched in this tick gets another launch, which saves a course change.
bool amend_launch(World& world, BulletRef bullet, BulletRow row, const Course& course) {
  BulletLife& life = row.at<column::Life>();
  std::vector<BulletLaunched>& launches = world.events.launches;
  if (launches.empty() || life.launch.tick != world.tick || life.launch.fan.pellets > 1)
    return false;
  const auto at = static_cast<std::uint32_t>(life.launch.id - launches.front().launch.id);
  Launch amended = life.launch;
  amended.origin = world.game.arena.snap_down(course.origin);
  amended.angle = course.angle;
  const Course first = world.trajectory(amended.kind).first_course(amended);
  if (at >= launches.size() || course.is_at_rest || course.clock > 0 ||
      course.speed != first.speed || course.turn != first.turn ||
      course.speed_span != first.speed_span)
    return false;

  life.launch = launches[at].launch = amended;
  world.events.course_changes.push_back({bullet});
  begin_leg(world, bullet, row, first);
  return true;
}

// Whether the bullet's new leg only turns one that began in the tick before.
bool is_steering(const World& world, const BehaviourState& state, const Course& last) {
  const Course& course = state.leg.course;
  return world.tick - last.tick == 1 && last.clock > 0 && !last.is_at_rest && !course.is_at_rest &&
         !state.leg.turns() && plan_of(world, state) == nullptr;
}

}  // namespace

void redirect_bullet(World& world, BulletRef bullet, const Redirection& change) {
  const auto row = find_row(world, bullet);
  if (!row) return;
  const BulletLife& life = row->at<column::Life>();
  const Trajectory trajectory = world.trajectory(life.launch.kind);
  BehaviourState& state = open_behaviour_state(world, bullet, *row);
  const Course last = state.leg.course;
  const Ballistics& ballistics = world.game.bullets[life.launch.kind].ballistics;
  const bool is_at_rest = change.is_at_rest.value_or(last.is_at_rest);

  const std::int32_t clock = last.is_at_rest ? last.clock : state.leg.clock_at(world.tick);
  if (clock >= ballistics.lifetime_ticks) return;
  state.rested_ticks += state.leg.clock_at(world.tick) - clock;

  const Motion& motion = ballistics.phases[ballistics.phase_at(clock)];
  const Vec origin = nearest_origin(world.game.arena, change.origin.value_or(position_of(*row)));
  Course course =
      trajectory.continued(state.leg, world.tick, origin, state.heading(world.tick), clock);
  course.angle = change.angle.value_or(course.angle);
  if (change.speed) {
    course.speed = *change.speed;
    course.speed_span = SpeedSpan::phase;
  }
  if (is_at_rest) course.put_at_rest();
  course.is_at_rest = is_at_rest && !is_attached(motion.movement);
  // Hits come before deferred actions, so this tick's act may be still to come.
  const bool is_due = state.next_act == world.tick && &motion == &trajectory.motion_of(state.leg);
  if (!amend_launch(world, bullet, *row, course)) {
    revise_course(world, bullet, *row, course);
    world.events.course_changes.back().is_steering =
        is_steering(world, state, last) && !change.origin && motion.movement == Movement::straight;
  }
  if (is_due) state.next_act = world.tick;
}

}  // namespace volley::sim

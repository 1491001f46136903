#include "server/replication/reckoning/bullets.hpp"

#include "protocol/motion/drift.hpp"
#include "server/sim/bullets/lifecycle.hpp"
#include "server/sim/bullets/plans.hpp"

namespace volley::replication {
namespace {

// A plain revision has no turn, and its speed counts only for a straight flight, until the next
// phase.
bool has_plain_form(const Ballistics& kind, const Course& course) {
  return course.turn == TurnRate{} &&
         (course.speed_span == SpeedSpan::phase ||
          (kind.phases.size() == 1 && kind.phases[0].movement == Movement::straight));
}

}  // namespace

// The gentler of the two, so that a single jump of the heading does not count as a turn.
void BulletReckoning::Turning::note(Tick now, Angle new_heading) {
  const auto turn =
      static_cast<std::int16_t>(now - tick == 1 ? (new_heading - heading).as_turn() : 0);
  steady = std::clamp<std::int16_t>(turn, std::min<std::int16_t>(last, 0),
                                    std::max<std::int16_t>(last, 0));
  last = turn;
  tick = now;
  heading = new_heading;
}

void BulletReckoning::reserve_for(const sim::World& world) {
  for (sim::PoolIndex pool = 0; pool < world.pools.size(); ++pool)
    beliefs_.reserve(pool, world.has_behaviour_state ? sim::bullet_capacity(world, pool) : 0);
}

void BulletReckoning::update(const sim::World& world, Revised& revised,
                             std::vector<UnforeseenDeath>& deaths) {
  const sim::Events& events = world.events;
  note_own_speeds(world, revised);
  std::size_t next_change = 0;
  const auto take_changes_until = [&](std::size_t end) {
    for (; next_change < end; ++next_change)
      take_change(world, events.course_changes[next_change], revised);
  };
  // In the order in which they happened, since a slot may have had several lives in this tick.
  for (const sim::BulletDied& died : events.deaths) {
    take_changes_until(died.earlier_changes);
    if (const auto end = believed_end(died); end && world.tick < *end)
      deaths.push_back({{died.id, world.tick}, died.bullet, *end});
  }
  take_changes_until(events.course_changes.size());
  settle_scripted(world, revised);
  constexpr std::size_t ahead = 16;
  for (std::size_t at = 0; at < events.steered.size() + ahead; ++at) {
    if (at < events.steered.size()) prefetch(events.steered[at].bullet);
    if (at >= ahead) follow(world, events.steered[at - ahead], revised);
  }
}

void BulletReckoning::set_form(const sim::World& world, wire::Form form, Revised& revised) {
  if (std::exchange(form_, form) == form) return;
  for (sim::PoolIndex pool = 0; pool < world.pools.size(); ++pool) {
    for (pool::Row row = 0; world.pools[pool] && row < world.pools[pool]->bullets.size(); ++row) {
      const sim::BulletRow bullet = world.pools[pool]->bullets.cursor(row);
      if (take_form(world, pool, bullet)) revised.push_back({pool, bullet.handle(), row});
    }
  }
}

bool BulletReckoning::take_form(const sim::World& world, sim::PoolIndex pool, sim::BulletRow row) {
  if (form_ == wire::Form::compact) {
    const sim::BehaviourState* state = row.at<sim::column::Life>().state;
    return state != nullptr && sim::plan_of(world, *state) != nullptr;
  }
  Belief* belief = beliefs_.find(pool, row.handle());
  if (belief == nullptr || belief->is_exact || belief->course.turn == TurnRate{}) return false;
  correct(world, *belief, row);
  return true;
}

void BulletReckoning::note_own_speeds(const sim::World& world, Revised& revised) {
  for (const auto& [launch, bullet] : world.events.launches) {
    if (!launch.speed.is_set()) continue;
    top_own_speed_ = std::max({top_own_speed_, launch.speed.value_or({}), Fixed{1}});
    needs_compact_form_ |= !has_plain_form(world.game.bullets[launch.kind].ballistics,
                                           world.trajectory(launch.kind).first_course(launch));
  }
  for (const auto& [bullet, speed] : world.events.plan_changes) {
    top_own_speed_ = std::max({top_own_speed_, speed, Fixed{1}});
    revised.push_back(bullet);
  }
}

// A client may have missed a revision or a plan, and so expect another end.
std::optional<Tick> BulletReckoning::believed_end(const sim::BulletDied& died) const {
  const Belief* belief = beliefs_.find(died.bullet.pool, died.bullet.handle);
  if (belief != nullptr && belief->is_revised) return std::max(belief->latest_end, died.expiry);
  return died.is_foreseeable ? std::nullopt : std::optional(died.expiry);
}

void BulletReckoning::take_change(const sim::World& world, const sim::CourseChanged& change,
                                  Revised& revised) {
  Belief& belief = beliefs_.open(change.bullet.pool, change.bullet.handle);
  if (!change.course) {
    belief = {.generation = belief.generation};
    return;
  }
  const Course& course = *change.course;
  needs_compact_form_ |= !has_plain_form(world.game.bullets[change.kind].ballistics, course);
  // Two changes in a row may be chance, and those stay exact.
  const bool goes_on_steering =
      change.is_steering && belief.is_revised && belief.turning.tick == course.tick - 1;
  const auto row = goes_on_steering && form_ == wire::Form::compact
                       ? sim::find_row(world, change.bullet)
                       : std::nullopt;
  if (change.is_steering) belief.turning.note(course.tick, course.angle);
  if (!row) {
    // A plan starts from the exact course, which a client may not have had.
    const bool is_foreseen = change.is_planned && belief.is_exact && form_ == wire::Form::compact;
    if (!is_foreseen) revised.push_back(change.bullet);
    believe(world, belief, change.kind, course);
    belief.is_exact = true;
    return;
  }
  belief.scripted_course = course;
  if (std::exchange(belief.is_exact, false)) scripted_.push_back(change.bullet);
  if (is_near(world, belief, change.kind, belief.course, course.origin)) return;
  correct(world, belief, *row);
  revised.push_back(change.bullet);
}

void BulletReckoning::settle_scripted(const sim::World& world, Revised& revised) {
  std::erase_if(scripted_, [&](const sim::BulletRef& bullet) {
    Belief* belief = beliefs_.find(bullet.pool, bullet.handle);
    if (belief == nullptr || belief->is_exact) return true;
    if (belief->turning.tick == world.tick) return false;
    const sim::BulletLife* life = sim::find_bullet(world, bullet);
    if (life == nullptr) return true;
    believe(world, *belief, life->launch.kind, belief->scripted_course);
    belief->is_exact = true;
    revised.push_back(bullet);
    return true;
  });
}

void BulletReckoning::follow(const sim::World& world, const sim::BulletSteered& move,
                             Revised& revised) {
  // Most moves need no look at the bullet.
  Belief* known = beliefs_.find(move.bullet.pool, move.bullet.handle);
  if (known != nullptr && known->followed_leg == move.leg_began) {
    known->turning.note(world.tick, move.angle);
    const std::int32_t ticks = world.tick - known->stretch_tick;
    if (ticks <= known->stretch.ticks &&
        is_within(known->stretch.from + known->stretch.step * ticks - move.position, tolerance_))
      return;
  }
  const auto row = sim::find_row(world, move.bullet);
  if (!row) return;
  const sim::BulletLife& life = row->at<sim::column::Life>();
  const Course& own = life.state->leg.course;
  if (own.tick == world.tick) return;  // The bullet has begun a new leg since its move.

  Belief& belief = beliefs_.open(move.bullet.pool, move.bullet.handle);
  if (std::exchange(belief.followed_leg, own.tick) != own.tick) {
    belief.turning = {.tick = own.tick, .heading = own.angle};
    belief.turning.note(world.tick, move.angle);
    belief.stretch.ticks = -1;
  }
  if (is_near(world, belief, life.launch.kind, belief.is_exact ? own : belief.course,
              move.position))
    return;
  correct(world, belief, *row);
  revised.push_back(move.bullet);
}

bool BulletReckoning::is_near(const sim::World& world, Belief& belief, BulletKindIndex kind,
                              const Course& course, Vec position) const {
  if (world.tick - belief.stretch_tick > belief.stretch.ticks) {
    const Trajectory trajectory = world.trajectory(kind);
    const Leg leg = trajectory.begin(course);
    if (world.tick >= leg.end) return false;
    belief.stretch = trajectory.stretch_at(leg, world.tick);
    belief.stretch.ticks = std::min(belief.stretch.ticks, leg.end - world.tick - 1);
    belief.stretch_tick = world.tick;
  }
  const Vec believed =
      belief.stretch.from + belief.stretch.step * (world.tick - belief.stretch_tick);
  return is_within(believed - position, tolerance_);
}

void BulletReckoning::correct(const sim::World& world, Belief& belief, sim::BulletRow row) const {
  const sim::BulletLife& life = row.at<sim::column::Life>();
  const Leg& leg = life.state->leg;
  const std::int32_t turn = form_ == wire::Form::compact ? belief.turning.steady : 0;
  // An arc's first step heads half a turn on from its start. A script has set the heading of the
  // next step, and a behaviour that of the last.
  Course course = leg.course;
  if (world.trajectory(life.launch.kind).motion_of(leg).movement == Movement::steered) {
    course = {.tick = world.tick,
              .origin = world.game.arena.snap(sim::position_of(row)),
              .speed = drift_speed(length_of(sim::velocity_of(row))),
              .angle = life.state->angle + Angle::wrapped(turn / 2),
              .clock = static_cast<std::uint16_t>(leg.clock_at(world.tick)),
              .bounces = leg.course.bounces};
  } else {
    course.angle = course.angle - Angle::wrapped(turn / 2);
  }
  course.turn = {turn * (1 << TurnRate::fraction_bits)};
  believe(world, belief, life.launch.kind, course);
  belief.is_exact = false;
}

void BulletReckoning::believe(const sim::World& world, Belief& belief, BulletKindIndex kind,
                              const Course& course) {
  const Tick end =
      course.tick + (world.game.bullets[kind].ballistics.lifetime_ticks - course.clock);
  belief.latest_end =
      std::exchange(belief.is_revised, true) ? std::max(belief.latest_end, end) : end;
  belief.course = course;
  belief.stretch.ticks = -1;
  belief.stretch_tick = world.tick;
}

}  // namespace volley::replication

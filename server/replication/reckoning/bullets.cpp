#include "server/replication/reckoning/bullets.hpp"

#include "protocol/motion/drift.hpp"
#include "server/sim/bullets/lifecycle.hpp"

namespace volley::replication {

void BulletReckoning::reserve_for(const sim::World& world) {
  for (sim::PoolIndex pool = 0; pool < world.pools.size(); ++pool)
    beliefs_.reserve(pool, world.has_behaviour_state ? sim::bullet_capacity(world, pool) : 0);
}

void BulletReckoning::update(const sim::World& world, std::vector<sim::BulletRef>& revised,
                             std::vector<UnforeseenDeath>& deaths) {
  const sim::Events& events = world.events;
  std::size_t next_change = 0;
  const auto take_changes_until = [&](std::size_t end) {
    for (; next_change < end; ++next_change) {
      const auto& [bullet, course] = events.course_changes[next_change];
      beliefs_.open(bullet.pool, bullet.handle).course = course;
      if (course) revised.push_back(bullet);
    }
  };
  // In the order in which they happened, since a slot may have had several lives in this tick.
  for (const sim::BulletDied& died : events.deaths) {
    take_changes_until(died.earlier_changes);
    if (const auto end = believed_end(world, died); end && world.tick < *end)
      deaths.push_back({{died.id, world.tick}, died.bullet, *end});
  }
  take_changes_until(events.course_changes.size());

  for (const sim::BulletSteered& move : events.steered) {
    if (!is_on_corrected_course(world, move) && correct(world, move.bullet))
      revised.push_back(move.bullet);
  }
}

std::optional<Tick> BulletReckoning::believed_end(const sim::World& world,
                                                  const sim::BulletDied& died) const {
  // A client may have missed the revision and expect another end, and a revision can set the
  // bullet's age back.
  if (const Course* course = revision_of(died.bullet))
    return course->tick + world.game.bullets[died.kind].ballistics.lifetime_ticks;
  return died.is_foreseeable ? std::nullopt : std::optional(died.expiry);
}

bool BulletReckoning::is_on_corrected_course(const sim::World& world,
                                             const sim::BulletSteered& move) const {
  const Belief* belief = beliefs_.find(move.bullet.pool, move.bullet.handle);
  if (belief == nullptr || !belief->course || belief->course->tick <= move.leg_began) return false;
  const Vec believed = drifted(belief->course->origin, belief->velocity,
                               world.tick - belief->course->tick, world.game.arena);
  return is_within(believed - move.position, tolerance_);
}

bool BulletReckoning::correct(const sim::World& world, const sim::BulletRef& bullet) {
  const auto row = sim::find_row(world, bullet);
  if (!row) return false;
  const sim::BehaviourState& state = *row->at<sim::column::Life>().state;
  const Leg& leg = state.leg;
  if (leg.course.tick == world.tick)
    return false;  // The bullet has begun a new leg since its move.

  Belief& belief = beliefs_.open(bullet.pool, bullet.handle);
  const bool is_corrected = belief.course && belief.course->tick > leg.course.tick;
  const Course& course = is_corrected ? *belief.course : leg.course;
  const Vec believed = drifted(course.origin, is_corrected ? belief.velocity : leg.way,
                               world.tick - course.tick, world.game.arena);
  const Vec position = sim::position_of(*row);
  if (is_within(believed - position, tolerance_)) return false;

  const Fixed speed = drift_speed(length_of(sim::velocity_of(*row)));
  belief.course = {.tick = world.tick,
                   .origin = world.game.arena.snap(position),
                   .speed = speed,
                   .angle = state.angle,
                   .clock = static_cast<std::uint16_t>(leg.clock_at(world.tick)),
                   .bounces = leg.course.bounces};
  belief.velocity = polar(speed, state.angle);
  return true;
}

}  // namespace volley::replication

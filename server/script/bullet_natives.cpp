// The natives behind `fire`, and behind the methods that only bullets have.

#include <cmath>

#include <fmt/format.h>

#include "server/script/script_context.hpp"
#include "server/sim/bullets/lifecycle.hpp"
#include "server/sim/bullets/patterns.hpp"
#include "server/sim/bullets/plans.hpp"

namespace volley::script {
namespace {

constexpr double per_degree = Angle::full_turn / 360.0;

// Converts an amount a second to one a tick.
std::int32_t in_ticks(const ScriptContext& context, double per_second) {
  return static_cast<std::int32_t>(std::lround(per_second / context.game.tick_rate));
}

[[noreturn]] void refuse_full_plan(const Arguments& in) {
  in.refuse(
      fmt::format("a bullet can have at most {} announced changes waiting; announce the later ones "
                  "on the bullet, from a timer",
                  Plan::max_changes));
}

// Reads after, x and y, angle, turn, speed and turn_rate. The first is given, and the rest may be
// nil.
CourseChange read_change(ScriptContext& context, Arguments& in) {
  const int tick_rate = context.game.tick_rate;
  const int most_seconds = max_lifetime_ticks / tick_rate;
  const double seconds = in.number("after", 0, most_seconds);
  CourseChange change{.tick =
                          context.world->tick +
                          std::max(static_cast<std::int32_t>(std::lround(seconds * tick_rate)), 1)};
  if (in.flag()) {
    change.toward = context.inside(in.point());
  } else {
    in.skip(2);
  }
  if (in.has_next()) change.angle = in.angle();
  if (in.has_next()) change.turn_by = in.angle("turn");
  if (in.has_next()) change.speed = drift_speed(in.speed(tick_rate, drift_speed(max_speed)));
  if (in.has_next()) {
    const double degrees = in.number("turn_rate", -180.0 * tick_rate, 180.0 * tick_rate);
    change.turn = {in_ticks(context, degrees * per_degree * (1 << TurnRate::fraction_bits))};
  }
  return change;
}

int fire(ScriptContext& context, Arguments& in) {
  const auto shooter = in.has_next() ? std::optional(context.thing(in)) : std::nullopt;
  const auto [pool, source] = context.source_of(shooter);
  const bool is_sub_bullet = shooter && std::holds_alternative<sim::BulletRef>(*shooter);
  sim::Muzzle muzzle{
      .pool = pool, .cap = is_sub_bullet ? pool::Cap::soft : pool::Cap::hard, .source = source};
  muzzle.origin = context.inside(in.point());
  muzzle.aim = in.angle();

  Pattern pattern{.bullet = in.choice("bullet", context.game.bullets, &sim::BulletKind::name),
                  .pellets = in.count("pellets", 1, max_pellets)};
  if (in.has_next())
    pattern.spread =
        static_cast<std::int32_t>(std::lround(in.number("spread", 0, 360) * per_degree));
  pattern.jitter = static_cast<std::uint8_t>(
      std::min(std::ceil(in.number("jitter", 0, 90) * per_degree / Fan::jitter_step), 255.0));
  if (in.has_next()) pattern.speed = in.speed(context.game.tick_rate, drift_speed(max_speed));
  if (in.has_next())
    pattern.speed_per_pellet = {
        in_ticks(context, in.number("speed_per_pellet", -10'000, 10'000) * Fixed::one)};
  if (in.has_next()) muzzle.damage = static_cast<sim::Health>(in.count("damage", 0, UINT16_MAX));
  Plan::Changes changes;
  while (in.has_next()) {
    if (changes.full()) refuse_full_plan(in);
    changes.push_back(read_change(context, in));
  }
  muzzle.changes = {changes.begin(), changes.end()};
  return in.results(sim::fire_pattern(*context.world, pattern, muzzle));
}

sim::BulletRef bullet_in(ScriptContext& context, Arguments& in) {
  return std::get<sim::BulletRef>(context.thing(in));
}

int announce_change(ScriptContext& context, Arguments& in) {
  const sim::BulletRef bullet = bullet_in(context, in);
  if (!sim::announce(*context.world, bullet, read_change(context, in))) refuse_full_plan(in);
  return 0;
}

// Along its heading, in units a second.
int bullet_speed(ScriptContext& context, Arguments& in) {
  const sim::World& world = *context.world;
  const sim::BulletLife& life = *sim::find_bullet(world, bullet_in(context, in));
  const Trajectory trajectory = world.trajectory(life.launch.kind);
  const Leg leg =
      life.state != nullptr ? life.state->leg : Leg{trajectory.first_course(life.launch)};
  Motion motion = trajectory.motion_of(leg);
  motion.speed = trajectory.speed_of(leg);
  const bool moves = !leg.course.is_at_rest && !is_attached(motion.movement);
  const Fixed speed =
      moves ? motion.speed_after(leg.clock_at(world.tick) - motion.from_age) : Fixed{};
  return in.results(speed.to_double() * context.game.tick_rate);
}

int bullet_age(ScriptContext& context, Arguments& in) {
  const sim::World& world = *context.world;
  const Tick launched = sim::find_bullet(world, bullet_in(context, in))->launch.tick;
  return in.results(static_cast<double>(world.tick - launched) / context.game.tick_rate);
}

constexpr auto all_bullet_natives = std::to_array<NamedNative>({
    {"fire", fire},
    {"announce", announce_change},
    {"bullet_speed", bullet_speed},
    {"bullet_age", bullet_age},
});

}  // namespace

std::span<const NamedNative> bullet_natives() { return all_bullet_natives; }

}  // namespace volley::script

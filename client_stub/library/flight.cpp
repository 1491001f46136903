#include "client_stub/library/flight.hpp"

namespace volley::client {
namespace {

LinearSegment segment_of(const Trajectory& trajectory, const Leg& leg, Tick tick) {
  const Motion& motion = trajectory.motion_of(leg);
  const Stretch stretch = trajectory.stretch_at(leg, tick);
  const Angle angle = trajectory.angle_at(leg, tick);
  return {.start = tick,
          .ticks = static_cast<std::uint32_t>(stretch.ticks),
          .origin = stretch.from,
          .step = stretch.step,
          .height = trajectory.height_at(leg, tick),
          .angle = angle,
          .turn = static_cast<std::int16_t>((trajectory.angle_at(leg, tick + 1) - angle).as_turn()),
          .age = static_cast<std::uint16_t>(leg.clock_at(tick)),
          .phase = leg.phase,
          .is_alive = true,
          .keeps_angle_and_height =
              motion.movement != Movement::lob && motion.turn == TurnRate{} && !leg.turns()};
}

}  // namespace

// The server sends the outcome of a change to a leg with no closed form.
const CourseChange* Flight::next_change(const Leg& now) const {
  if (!plan || changes_made >= plan->changes.size()) return nullptr;
  const CourseChange& next = plan->changes[changes_made];
  return next.tick < now.end ? &next : nullptr;
}

const Leg* Flight::find_leg(Tick tick, const Definitions& game) const {
  const Trajectory trajectory = game.trajectory(kind);
  const Ballistics& ballistics = game.bullet_kinds[kind].ballistics;
  const bool starts_again = !leg || leg->course.tick > tick;
  if (starts_again) {
    const auto is_past = [this](const CourseChange& change) { return change.tick < course.tick; };
    changes_made =
        static_cast<std::uint8_t>(plan ? std::ranges::count_if(plan->changes, is_past) : 0);
  }
  Leg& now = leg && !starts_again ? *leg : leg.emplace(trajectory.begin(course));
  // A leg with no closed form continues until the server sends the next course.
  while (is_closed_form(trajectory.motion_of(now).movement)) {
    if (const CourseChange* change = next_change(now); change != nullptr && change->tick <= tick) {
      now = trajectory.begin(trajectory.changed(now, trajectory.position_at(now, change->tick),
                                                now.heading_at(change->tick), *change));
      ++changes_made;
      continue;
    }
    if (tick < now.end) return &now;
    const std::optional<Course> next = trajectory.after(now);
    if (!next) return nullptr;
    const std::size_t phase = ballistics.phase_at(next->clock);
    const Aim* aim = plan && plan->aim && phase != now.phase ? &*plan->aim : nullptr;
    now = trajectory.begin(
        aim != nullptr && aim->phase == phase ? trajectory.aimed(*next, aim->point) : *next);
  }
  return now.clock_at(tick) < ballistics.lifetime_ticks ? &now : nullptr;
}

bool Flight::go_on_in_leg(Tick tick, const Trajectory& trajectory) const {
  if (!segment.is_alive || !leg || tick < segment.start || tick >= leg->end ||
      next_change(*leg) != nullptr)
    return false;
  if (segment.keeps_angle_and_height && tick == segment.start + 1) {
    segment.origin = segment.origin + segment.step;
    segment.step = trajectory.position_at(*leg, tick + 1) - segment.origin;
  } else if (leg->turns() && is_free(trajectory.motion_of(*leg).movement)) {
    const Stretch side = trajectory.arc_of(*leg).stretch_after(tick - leg->course.tick, corner);
    segment.ticks = std::min(side.ticks, leg->end - tick);
    segment.origin = leg->course.origin + side.from;
    segment.step = side.step;
    segment.angle = leg->heading_at(tick);
    segment.turn = static_cast<std::int16_t>((leg->heading_at(tick + 1) - segment.angle).as_turn());
  } else {
    return false;
  }
  segment.start = tick;
  segment.age = static_cast<std::uint16_t>(leg->clock_at(tick));
  return true;
}

void Flight::find_segment(Tick tick, const Definitions& game) const {
  const Trajectory trajectory = game.trajectory(kind);
  if (go_on_in_leg(tick, trajectory)) return;
  corner = {};
  segment = {.start = tick, .ticks = tick < course.tick ? 1U : INT32_MAX};
  const Leg* now = tick < course.tick ? nullptr : find_leg(tick, game);
  if (now == nullptr) return;
  segment = segment_of(trajectory, *now, tick);
  if (const CourseChange* change = next_change(*now); change != nullptr && change->tick > tick)
    segment.ticks = std::min<std::uint32_t>(segment.ticks, change->tick - tick);
}

Tick Flight::end(const Definitions& game) const {
  const Flight last{.course = course, .kind = kind, .plan = plan};
  last.find_leg(course.tick + (Plan::max_changes + 2) * max_lifetime_ticks, game);
  const Leg final = last.leg.value_or(Leg{});
  const Ballistics& ballistics = game.bullet_kinds[kind].ballistics;
  return is_closed_form(ballistics.phases[final.phase].movement)
             ? final.end
             : final.course.tick + (ballistics.lifetime_ticks - final.course.clock);
}

}  // namespace volley::client

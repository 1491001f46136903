// The compact form of the records about bullets.
#pragma once

#include "protocol/wire/compact_values.hpp"

namespace volley::wire {

template <class Stream>
class BulletCoder : ValueCoder<Stream> {
  using Values = ValueCoder<Stream>;
  using Values::bits, Values::flag, Values::number, Values::offset, Values::usually;
  using Values::context, Values::game, Values::last, Values::stream;

 public:
  explicit BulletCoder(const Values& values) : Values(values) {}

  /// Returns the section in which the launch is shortest.
  [[nodiscard]] Section section_for(const Launch& launch) const {
    if (launch.pellet > 0 && last.launch.fan.pellets > 1 && launch.id == last.launch.id + 1) {
      Launch next = next_pellet();
      next.speed = launch.speed;
      if (next == launch && next.speed.is_set() == last.launch.speed.is_set())
        return {RecordType::pellet};
    }
    const Pose* pose = context.pose_of(launch.seat);
    const std::int32_t age = last.frame.tick - launch.tick;
    const bool is_posed = pose != nullptr && age >= 0 && age < posed_ages &&
                          launch.origin == pose->position - pose->step * age;
    return {.type = is_posed ? RecordType::posed_launch : RecordType::launch,
            .is_shot = launch.fan.pellets > 1 || launch.reach != Intent::full_reach ||
                       launch.speed.is_set()};
  }

  void code(Launch& launch, Section section) {
    if (section.type == RecordType::pellet) {
      pellet(launch);
      return;
    }
    if (section.is_shot) shot(launch);
    Angle& angle = launch.fan.pellets > 1 ? launch.fan.first : launch.angle;
    if (section.type == RecordType::posed_launch) {
      posed_start(launch, angle);
    } else {
      any_start(launch, angle);
    }
    kind(launch.kind);
    if (launch.fan.pellets > 1) launch.angle = launch.fan.angle_of(launch.pellet);
    last.launch = launch;
    last.has_launch = true;
  }

  void code(Revision& revision, Section /*section*/) {
    Course& course = revision.course;
    id(revision.id);
    owner(revision.seat);
    kind(revision.kind);
    Values::age(course.tick, 1, max_lifetime_ticks);
    last.clock = course.clock = static_cast<std::uint16_t>(
        last.clock + std::int64_t{offset(course.clock - last.clock, last.clock_gaps)});
    number(course.bounces, 0, max_bounces);
    const Ballistics& ballistics = game.bullets[revision.kind];
    const Motion& motion = ballistics.phases[ballistics.phase_at(course.clock)];
    if (is_attached(motion.movement)) {
      number(course.anchor.value, 4);
    } else {
      Values::place(course.origin);
    }
    bits(course.angle.raw, 16);
    if (flag(drift_speed(course.speed) == drift_speed(motion.speed) && !course.is_at_rest &&
             course.speed_span == SpeedSpan::phase)) {
      course.speed = drift_speed(motion.speed);
    } else if (flag(course.is_at_rest)) {
      course.is_at_rest = true;
      return;
    } else {
      Values::speed(course.speed);
      bits(course.speed_span, 1);
    }
    if (is_free(motion.movement) || motion.movement == Movement::steered) Values::turn(course.turn);
  }

  void code(Death& death, Section /*section*/) {
    take_as_base(death.id);
    const LifeId before = last.death.value_or(last.frame.id_base);
    last.death = death.id = before + offset(death.id - before, last.death_gaps);
    Values::age(death.tick, 1, max_lifetime_ticks);
  }

  void code(BulletExit& exit, Section /*section*/) { id(exit.id); }

  /// The plan is `context.plan` afterwards. Returns false if that has not changed.
  bool code(const Plan& given) {
    if (last.has_plan && flag(given == context.plan)) return false;
    Plan plan;
    if (flag(given.aim.has_value())) {
      Aim& aim = plan.aim.emplace(given.aim.value_or(Aim{}));
      bits(aim.phase, bits_to_count(max_phases));
      point(aim.point);
    }
    std::size_t count = given.changes.size();
    number(count, 0, Plan::max_changes);
    for (Tick tick = last.frame.tick; plan.changes.size() < count;) {
      CourseChange next = Stream::is_reading ? CourseChange{} : given.changes[plan.changes.size()];
      std::int32_t wait = std::max(next.tick - tick, 0);
      number(wait, 4, max_lifetime_ticks);
      tick = next.tick = tick + wait;
      change(next);
      plan.changes.push_back(next);
    }
    context.plan = plan;
    last.has_plan = true;
    return true;
  }

 private:
  static constexpr std::int32_t posed_ages = 4;

  // Returns false if the datagram has a base already.
  bool take_as_base(LifeId bullet) {
    if (std::exchange(last.has_id_base, true)) return false;
    if (!Stream::is_reading) last.frame.id_base = bullet;
    return true;
  }

  // Launches, revisions and exits come in the order of their ids, or they cost more.
  void id(LifeId& bullet) {
    if (take_as_base(bullet)) {
      bullet = last.frame.id_base;
    } else if (!last.bullet) {
      bullet = last.frame.id_base + offset(bullet - last.frame.id_base, 8);
    } else {
      bullet = {last.bullet->value + 1 +
                Values::gap(bullet.value - last.bullet->value - 1, last.bullet_gaps)};
    }
    last.bullet = bullet;
  }

  void kind(BulletKindIndex& index) {
    usually(index, last.bullet_kind, game.bullet_kind_bits);
    stream.require(index < game.bullets.size());
    last.bullet_kind = index = index < game.bullets.size() ? index : 0;
  }

  void owner(Seat& seat) {
    if (flag(seat < game.seats)) {
      bits(seat, game.seat_bits);
    } else {
      usually(seat, last.side, 8);
      last.side = seat;
    }
  }

  void point(Vec& place) {
    Values::place(place);
    stream.require(game.arena.bounds().holds(place));
  }

  // A slot is an age and a pose. Launches fill them in order: the oldest first, and then by seat.
  void posed_start(Launch& launch, Angle& angle) {
    stream.require(last.poses > 0);
    const auto poses = static_cast<std::uint32_t>(std::max<std::size_t>(last.poses, 1));
    const std::uint32_t slots = posed_ages * poses;
    const std::uint32_t next = last.slot ? *last.slot + 1 : (posed_ages - 2) * poses;
    std::uint32_t slot = (posed_ages - 1 - (last.frame.tick.value - launch.tick.value)) * poses +
                         context.pose_places[launch.seat];
    std::uint32_t skipped = slot >= next ? slot - next : slot + slots - next;
    number(skipped, 0, slots - 1);
    slot = (next + skipped) % slots;

    const Pose& pose = context.poses[slot % poses];
    const auto age = static_cast<std::int32_t>(posed_ages - 1 - slot / poses);
    launch.tick = last.frame.tick - age;
    launch.seat = pose.seat;
    if (std::exchange(last.slot, slot) && last.bullet) {
      const std::int64_t seats_on = std::int64_t{launch.tick - last.launch.tick} * game.seats +
                                    launch.seat - last.launch.seat;
      const LifeId following = *last.bullet + 1;
      last.bullet = launch.id = following + Values::effect(launch.id - following,
                                                           seats_on - skipped - 1, last.posed_gaps);
    } else {
      id(launch.id);
    }
    launch.origin = pose.position - pose.step * age;
    const std::int32_t turned =
        offset(static_cast<std::int8_t>(facing_of(angle) - pose.facing), age == 0 ? 0 : 1);
    angle = Angle::wrapped((std::int64_t{pose.facing} + turned) * 256 + stream.bits(angle.raw, 8));
  }

  void any_start(Launch& launch, Angle& angle) {
    id(launch.id);
    if (last.has_launch) {
      launch.tick = last.launch.tick + Values::effect(launch.tick - last.launch.tick,
                                                      launch.id - last.launch.id, last.ages);
      stream.require(last.frame.tick.value - launch.tick.value <= max_lifetime_ticks);
    } else {
      Values::age(launch.tick, 4, max_lifetime_ticks);
    }
    owner(launch.seat);

    CompactContext::Start& start = context.starts[launch.seat];
    if (last.has_start[launch.seat]) {
      Values::place_near(launch.origin, start.origin);
      Values::angle_near(angle, start.angle);
    } else {
      Values::place(launch.origin);
      bits(angle.raw, 16);
    }
    last.has_start[launch.seat] = true;
    start = {launch.origin, angle};
  }

  // All but the direction of its fan.
  void shot(Launch& launch) {
    Fan& fan = launch.fan;
    const Fan& before = last.launch.fan;
    usually(fan.pellets, before.pellets, 8);
    if (fan.pellets > 1) {
      usually(fan.arc.raw, before.arc.raw, 16);
      usually(fan.jitter, before.jitter, 8);
      usually(fan.seed, 0, 8);
      usually(launch.pellet, 0, 8);
    }
    stream.require(launch.pellet < fan.pellets);
    usually(launch.reach, Intent::full_reach, 8);
    usually(launch.speed.code, 0, 14);
    last.speed_step = 0;
  }

  [[nodiscard]] Launch next_pellet() const {
    Launch next = last.launch;
    next.id = next.id + 1;
    next.angle = next.fan.angle_of(++next.pellet);
    return next;
  }

  void pellet(Launch& launch) {
    const bool has_next = last.launch.pellet + 1 < last.launch.fan.pellets;
    stream.require(has_next);
    if (!has_next) return;
    const LaunchSpeed before = last.launch.speed;
    std::int64_t code = before.code;
    if (before.is_set()) {
      code += last.speed_step +
              std::int64_t{offset(launch.speed.code - before.code - last.speed_step, 0)};
      stream.require(code > 0 && code <= max_drift_speed_steps + 1);
    }
    if (Stream::is_reading) launch = next_pellet();
    launch.speed.code = static_cast<std::uint16_t>(code);
    last.speed_step = launch.speed.code - before.code;
    last.launch = launch;
    last.bullet = launch.id;
  }

  void change(CourseChange& next) {
    const auto maybe = [this]<class Value>(std::optional<Value>& value, auto code_value) {
      if (flag(value.has_value())) code_value(value.emplace(Value(value.value_or(Value{}))));
    };
    maybe(next.toward, [this](Vec& place) { point(place); });
    maybe(next.angle, [this](Angle& angle) { bits(angle.raw, 16); });
    usually(next.turn_by.raw, 0, 16);
    maybe(next.speed, [this](Fixed& value) { Values::speed(value); });
    maybe(next.turn, [this](TurnRate& rate) { Values::turn(rate); });
  }
};

}  // namespace volley::wire

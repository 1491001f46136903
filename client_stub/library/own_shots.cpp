#include "client_stub/library/own_shots.hpp"

namespace volley::client {
namespace {

using Verdict = ShotEvent::Kind;

// The server ignores a press that arrives later than this.
std::int32_t max_input_delay_ticks(const Definitions& game) { return game.tick_rate / 4 + 1; }

}  // namespace

Flight OwnShots::Shot::pellet(std::size_t index, const Definitions& game) const {
  Launch one = launch;
  one.angle = launch.fan.angle_of(static_cast<std::uint8_t>(index));
  return {
      .course = game.trajectory(one.kind).first_course(one), .kind = one.kind, .seat = one.seat};
}

void OwnShots::predict(std::uint8_t life, const Arm& arm, const Launch& launch) {
  for (Shot& shot : shots_) {
    if (!shot.is_waiting() || shot.number != arm.shots || shot.weapon != arm.weapon ||
        shot.life != life)
      continue;
    shot.launch = launch;
    shot.is_withdrawn = false;
    return;
  }
  if (shots_.size() == max_waiting) return;
  shots_.push_back({.serial = next_serial_++,
                    .life = life,
                    .weapon = arm.weapon,
                    .number = arm.shots,
                    .launch = launch});
  events_.push_back({Verdict::predicted, shots_.back().serial, arm.weapon, launch.tick});
}

// Matches by the nearest launch tick, since a late input delays a shot by a few ticks. The origin
// must be near too, which rules out a sub-bullet of the same kind.
void OwnShots::match_bullet(const wire::Revision& bullet) {
  const Course& course = bullet.course;
  const Tick launched = course.tick - course.clock;
  const std::int64_t max_delay = max_input_delay_ticks(game_);
  const std::int64_t max_distance =
      std::max(game_.player.speed, game_.dash.speed).raw * max_delay + game_.player.radius.raw;
  const auto gap_to = [&](const Shot& shot) {
    const bool has_place = shot.pellets_sent == 0 || (shot.pellets_sent < shot.launch.fan.pellets &&
                                                      shot.launch.tick == launched);
    const bool is_near =
        course.clock > 0 || length_of(course.origin - shot.launch.origin).raw <= max_distance;
    return has_place && shot.launch.kind == bullet.kind && is_near
               ? std::abs(std::int64_t{launched - shot.launch.tick})
               : INT64_MAX;
  };
  const auto nearest = std::ranges::min_element(shots_, {}, gap_to);
  if (nearest == shots_.end() || gap_to(*nearest) > max_delay) return;
  ++nearest->pellets_sent;
  nearest->launch.tick = launched;
}

void OwnShots::resolve(const wire::Own& before, const wire::Own& now, Tick tick) {
  for (const Arm& arm : now.arms) {
    const Arm* earlier = std::ranges::find(before.arms, arm.weapon, &Arm::weapon);
    const bool is_same_arm = earlier != before.arms.end() && before.life == now.life;
    resolve(is_same_arm ? *earlier : Arm{}, arm, now.life, tick);
  }
  for (Shot& shot : shots_) {
    if (shot.is_waiting() && shot.launch.tick > tick) shot.is_withdrawn = true;
  }
}

// The server reports only how many shots a cap refused, so those are picked from the shots whose
// bullets have not arrived.
void OwnShots::resolve(const Arm& before, const Arm& now, std::uint8_t life, Tick tick) {
  const auto fired = static_cast<std::uint16_t>(now.shots - before.shots);
  auto capped = static_cast<std::uint8_t>(now.capped - before.capped);
  for (Shot& shot : shots_) {
    const bool was_fired = static_cast<std::uint16_t>(shot.number - before.shots) < fired;
    if (!shot.is_waiting() || shot.weapon != now.weapon || shot.life != life || !was_fired)
      continue;
    const bool is_capped = capped > 0 && !shot.is_matched();
    if (is_capped) --capped;
    settle(shot, is_capped ? Verdict::cap : Verdict::confirmed, tick);
  }
}

void OwnShots::expire(const wire::Own& own, Tick tick, std::optional<Tick> complete_tick) {
  for (Shot& shot : shots_) {
    const bool has_died = own.condition == wire::Own::Condition::dead || own.life != shot.life;
    if (!shot.is_waiting() || (!has_died && tick - shot.launch.tick < max_input_delay_ticks(game_)))
      continue;
    const Verdict refusal = has_died ? Verdict::dead : Verdict::cooldown;
    settle(shot, shot.is_matched() ? Verdict::confirmed : refusal, tick);
  }
  // A confirmed shot also times out: bullets whose packet was lost, and that died before the
  // resend, never arrive.
  std::erase_if(shots_, [&](const Shot& shot) {
    return shot.is_refused ||
           (shot.confirmed && (shot.is_matched() || complete_tick >= shot.confirmed ||
                               tick - *shot.confirmed > game_.tick_rate));
  });
}

void OwnShots::refuse_all(Verdict reason) {
  for (Shot& shot : shots_) {
    if (shot.is_waiting()) settle(shot, reason, {});
  }
  shots_.clear();
}

void OwnShots::settle(Shot& shot, Verdict verdict, Tick tick) {
  if (verdict == Verdict::confirmed) {
    shot.confirmed = tick;
    shot.is_withdrawn = false;
  } else {
    shot.is_refused = true;
  }
  events_.push_back({verdict, shot.serial, shot.weapon, shot.launch.tick});
}

}  // namespace volley::client

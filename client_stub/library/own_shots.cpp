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
  one.speed = game.weapons[weapon].pattern.speed_of(
      game.bullet_kinds[one.kind].ballistics.phases[0], static_cast<std::int32_t>(index), number);
  return {
      .course = game.trajectory(one.kind).first_course(one), .kind = one.kind, .seat = one.seat};
}

bool OwnShots::predict(std::uint8_t life, const Arm& arm, const Launch& launch) {
  const std::uint8_t pellets =
      game_.weapons[arm.weapon].retires_oldest ? launch.fan.pellets : room_for(launch);
  for (Shot& shot : shots_) {
    if (!shot.is_waiting() || shot.number != arm.shots || shot.weapon != arm.weapon ||
        shot.life != life)
      continue;
    shot.launch = launch;
    shot.is_withdrawn = false;
    shot.pellets = pellets;
    if (shot.is_foreseen_refusal && pellets > 0) announce(shot);
    return pellets > 0;
  }
  if (shots_.size() < max_waiting)
    announce(shots_.emplace_back(Shot{.life = life,
                                      .weapon = arm.weapon,
                                      .number = arm.shots,
                                      .launch = launch,
                                      .pellets = pellets}));
  return pellets > 0;
}

void OwnShots::announce(Shot& shot) {
  shot.serial = next_serial_++;
  shot.is_foreseen_refusal = shot.pellets == 0;
  events_.push_back(
      {Verdict::predicted, shot.serial, shot.weapon, shot.launch.tick, shot.launch, shot.pellets});
  if (shot.is_foreseen_refusal)
    events_.push_back({Verdict::cap, shot.serial, shot.weapon, shot.launch.tick});
}

// A hit may free a slot sooner than is foreseen. The shot then shows only once the server sends it.
std::uint8_t OwnShots::room_for(const Launch& launch) const {
  const std::size_t cap = replica_.hard_cap();
  std::size_t most = replica_.bullets().own_known() + launch.fan.pellets;
  for (const Shot& shot : shots_) most += shot.pellets;
  if (cap == 0 || most <= cap) return launch.fan.pellets;

  std::size_t alive = replica_.bullets().own_alive(launch.tick, game_);
  for_each_flight([&](const Flight& flight, LifeId id) {
    alive += flight.at({launch.tick}, id, game_) ? 1 : 0;
  });
  return static_cast<std::uint8_t>(
      std::min<std::size_t>(launch.fan.pellets, cap - std::min(alive, cap)));
}

// Matches by the nearest launch tick, since a late input delays a shot by a few ticks. The origin
// must be near too, which rules out a sub-bullet of the same kind.
void OwnShots::match_bullet(const wire::Revision& bullet) {
  const Course& course = bullet.course;
  const Tick launched = course.tick - course.clock;
  const std::int64_t max_delay = max_input_delay_ticks(game_);
  const std::int64_t max_distance =
      game_.top_player_speed().raw * max_delay + game_.classes[0].radius.raw;
  const auto gap_to = [&](const Shot& shot) {
    const bool has_place = shot.pellets_sent == 0 || (shot.pellets_sent < shot.launch.fan.pellets &&
                                                      shot.launch.tick == launched);
    const bool is_near =
        course.clock > 0 || length_of(course.origin - shot.launch.origin).raw <= max_distance;
    const bool is_expected = shot.pellets > 0 || shot.launch.tick == launched;
    return has_place && is_expected && shot.launch.kind == bullet.kind && is_near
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

// The server reports only how many shots a cap or the rules refused, so those are picked from the
// shots whose bullets have not arrived.
void OwnShots::resolve(const Arm& before, const Arm& now, std::uint8_t life, Tick tick) {
  const auto fired = static_cast<std::uint16_t>(now.shots - before.shots);
  auto capped = static_cast<std::uint8_t>(now.capped - before.capped);
  auto cancelled = static_cast<std::uint8_t>(now.handling.cancelled - before.handling.cancelled);
  for (Shot& shot : shots_) {
    const bool was_fired = static_cast<std::uint16_t>(shot.number - before.shots) < fired;
    if (!shot.is_waiting() || shot.weapon != now.weapon || shot.life != life || !was_fired)
      continue;
    Verdict verdict = Verdict::confirmed;
    if (capped > 0 && !shot.is_matched()) {
      --capped;
      verdict = Verdict::cap;
    } else if (cancelled > 0 && !shot.is_matched()) {
      --cancelled;
      verdict = Verdict::rules;
    }
    settle(shot, verdict, tick);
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
  if (!shot.is_foreseen_refusal)
    events_.push_back({verdict, shot.serial, shot.weapon, shot.launch.tick});
}

}  // namespace volley::client

#include "client_stub/library/prediction.hpp"

#include <cmath>
#include <utility>

namespace volley::client {
namespace {

using Condition = wire::Own::Condition;

constexpr double error_half_life_seconds = 0.06;
// Sliding further than this would look worse than a jump.
constexpr Fixed max_smoothed_error = Fixed::units(256);
// After a longer silence the server is presumably gone, and would not have applied the intents.
constexpr int max_predicted_seconds = 3;
// No game file can ask for more, modifiers included. It bounds the work of predicting a tick.
constexpr std::int64_t max_shots_per_tick = 100;

}  // namespace

Prediction::Prediction(const Replica& replica, Tick tick, const wire::Pose& pose,
                       const wire::Own& own)
    : replica_(replica),
      game_(replica.game()),
      firing_buttons_(firing_buttons(game_.weapons)),
      confirmed_{tick,
                 {pose.position, pose.step, own.remainder, own.momentum},
                 angle_of(pose.facing),
                 own},
      predicted_(confirmed_),
      shots_(replica) {}

void Prediction::advance(const IntentHistory& history) {
  if (history.last_tick() < predicted_.tick) predicted_ = confirmed_;
  const Tick last =
      std::min(history.last_tick(), confirmed_.tick + max_predicted_seconds * game_.tick_rate);
  while (predicted_.tick < last) {
    const IntentHistory::Entry* entry = history.find(predicted_.tick + 1);
    play(entry != nullptr ? entry->intent : Intent{.aim = predicted_.aim});
  }
}

void Prediction::reconcile(Tick tick, const wire::Pose& pose, const wire::Own& own,
                           const IntentHistory& history, std::optional<Tick> complete_tick) {
  const bool is_paused = tick == confirmed_.tick;
  const bool has_teleported =
      pose.ticks_since_teleport && tick - *pose.ticks_since_teleport > confirmed_.tick;
  shots_.resolve(confirmed_.own, own, tick);
  confirmed_ = {
      tick, {pose.position, pose.step, own.remainder, own.momentum}, angle_of(pose.facing), own};
  const State before = std::exchange(predicted_, confirmed_);
  advance(history);
  shots_.expire(own, tick, complete_tick);

  const Vec moved = before.body.position - position();
  // During a pause no time passes to smooth over, so the position snaps.
  if (before.own.life != own.life || has_teleported || (is_paused && moved != Vec{})) {
    error_ = {};
  } else if (moved != Vec{} && before.tick == predicted_.tick) {
    if (own.condition != Condition::dead) ++corrections_;
    error_ = is_within(error_ + moved, max_smoothed_error) ? error_ + moved : Vec{};
  }
}

void Prediction::smooth(double seconds) {
  error_ = scaled(error_, std::lround(std::exp2(-seconds / error_half_life_seconds) * whole_tick),
                  whole_tick);
}

Stance Prediction::stance(Instant time) const {
  const Body& body = predicted_.body;
  const std::int64_t part =
      std::clamp<std::int64_t>(time.since(predicted_.tick - 1), 0, whole_tick);
  return {between(body.position - body.step, body.position, part) + error_, predicted_.aim};
}

// Mirrors the server's `PlayerControl`, `Walking` and `fire_players_weapons`, less what only the
// server knows.
void Prediction::play(const Intent& intent) {
  auto& [tick, body, aim, own] = predicted_;
  tick = tick + 1;
  aim = intent.aim;
  if (own.condition == Condition::dead) {
    body.step = {};
    return;
  }
  if (intent.holds(firing_buttons_)) own.condition = Condition::alive;
  const Gait& gait = player_class().gait;
  const Vec move = stride(intent, gait, own.speed, own.dash, body.momentum);
  body = walk(body, move, radius(), gait.drag, replica_.obstacles_at(tick));
  switch_weapons(own.arms, game_.weapons, intent);
  for (Arm& arm : own.arms) fire(arm, intent);
}

void Prediction::fire(Arm& arm, const Intent& intent) {
  const Weapon& weapon = game_.weapons[arm.weapon];
  // Auto-aimed shots are not predicted: they depend on the foes' positions on the server.
  if (weapon.pattern.aimed) return;
  const wire::Own& own = predicted_.own;
  const Grip grip = Grip::of_player(weapon, intent, own.condition == Condition::is_protected);
  const bool is_lob =
      game_.bullet_kinds[weapon.pattern.bullet].ballistics.phases[0].movement == Movement::lob;
  FireRate rate = weapon.rate_times(own.rate);
  rate.shots = static_cast<std::int32_t>(
      std::min<std::int64_t>(rate.shots, max_shots_per_tick * rate.ticks));
  const bool fires = arm.prepare(weapon, rate, grip);
  for (int shots = arm.advance(weapon, rate, fires); shots > 0; --shots) {
    const std::uint8_t seed = arm.seed(predicted_.tick, game_.own_seat);
    const bool has_fired =
        shots_.predict(own.life, arm,
                       {.tick = predicted_.tick,
                        .origin = position(),
                        .kind = weapon.pattern.bullet,
                        .seat = game_.own_seat,
                        .reach = is_lob ? intent.reach : Intent::full_reach,
                        .fan = weapon.pattern.fan(intent.aim, arm.shots, own.pellets, seed)});
    ++arm.shots;
    if (!has_fired) continue;
    arm.spend_round(weapon);
    Vec& momentum = predicted_.body.momentum;
    momentum = with_impulse(momentum, Vec{} - polar(weapon.handling.recoil, intent.aim));
  }
}

}  // namespace volley::client

#include "client_stub/library/clock.hpp"

#include <cmath>

#include "client_stub/library/intent_history.hpp"

namespace volley::client {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr int remembered_seconds = 2;
// Slack is reported in whole ticks, so 0 may be only just in time.
constexpr double margin_ticks = 1;
// Being late loses inputs, and being early only adds delay.
constexpr double fastest_rise = 0.2;
constexpr double fastest_fall = 0.04;
constexpr double far_off_seconds = 0.25;
constexpr int reports_to_set_back = 3;
constexpr double max_extrapolation_seconds = 0.1;

}  // namespace

void Clock::Samples::add(double sample) {
  if (samples_.size() == capacity_) samples_.erase(samples_.begin());
  samples_.push_back(sample);
  sorted_ = samples_;
  const auto high = sorted_.end() - 1 - std::ssize(sorted_) / 20;
  std::ranges::nth_element(sorted_, high);
  high_ = *high;
}

Clock::Clock(const Definitions& game, Tick snapshot, link::Duration round_trip, link::Time now)
    : tick_rate_(game.tick_rate),
      snapshot_ticks_(std::ceil(tick_rate_ / game.snapshot_rate)),
      origin_(snapshot),
      started_(now),
      sends_intents_(!game.is_spectator),
      lead_(margin_ticks +
            (sends_intents_ ? (Seconds(round_trip).count() + 1.0 / packets_per_second) * tick_rate_
                            : 0)),
      wanted_lead_(lead_),
      delay_(snapshot_ticks_),
      needed_leads_(remembered_seconds * std::min(game.snapshot_rate, packets_per_second)),
      snapshot_ages_(remembered_seconds * game.snapshot_rate) {}

double Clock::elapsed_at(link::Time time) const {
  return Seconds(time - started_).count() * tick_rate_;
}

double Clock::steered(double value, double target, double ticks) const {
  if (std::abs(target - value) > far_off_seconds * tick_rate_) return target;
  return std::clamp(target, value - fastest_fall * ticks, value + fastest_rise * ticks);
}

void Clock::advance(link::Time now) {
  const double ticks = std::max(elapsed_at(now) - elapsed_, 0.0);
  elapsed_ += ticks;
  lead_ = steered(lead_, wanted_lead_, ticks);
  delay_ = steered(delay_, snapshot_ages_.high() + snapshot_ticks_, ticks);
}

void Clock::note_slack(double lead_then, std::int32_t slack_ticks) {
  // The needed lead does not depend on how the clock has been adjusted since, so the report's delay
  // cannot make the clock oscillate.
  const double needed = lead_then - slack_ticks + margin_ticks;
  far_early_reports_ =
      wanted_lead_ - needed > far_off_seconds * tick_rate_ ? far_early_reports_ + 1 : 0;
  if (far_early_reports_ == reports_to_set_back) needed_leads_.clear();
  needed_leads_.add(needed);
  wanted_lead_ = needed_leads_.high();
}

void Clock::note_snapshot(Tick tick, link::Time now) {
  const double elapsed = elapsed_at(now);
  const double age = elapsed - std::floor(elapsed) + (at(elapsed).tick - tick);
  snapshot_ages_.add(age);
  // A spectator need only keep ahead of the earliest snapshots.
  if (!sends_intents_) note_slack(-age, 0);
}

Instant Clock::at(double position) const {
  const double whole = std::floor(position);
  return {{origin_.value + static_cast<std::uint32_t>(static_cast<std::int64_t>(whole))},
          static_cast<Moment>((position - whole) * whole_tick)};
}

double Clock::lag(std::int32_t max_rewind_ticks) const {
  const double safe = std::max(lead_ + delay_, 0.0);
  if (max_rewind_ticks == 0 || safe <= max_rewind_ticks) return safe;
  return std::max<double>(max_rewind_ticks, safe - max_extrapolation_seconds * tick_rate_);
}

std::uint8_t Clock::rewind_ticks(std::int32_t max_rewind_ticks) const {
  return static_cast<std::uint8_t>(std::min<double>(std::round(lag(max_rewind_ticks)), UINT8_MAX));
}

}  // namespace volley::client

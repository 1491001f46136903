// The client's clock, in ticks. It runs far enough ahead of the server (the lead) for intents to
// arrive just in time, and sets the interpolation delay at which remote objects are shown.
#pragma once

#include <vector>

#include "client_stub/library/definitions.hpp"
#include "client_stub/library/instant.hpp"
#include "protocol/link/time.hpp"

namespace volley::client {

class Clock {
 public:
  /// Starts the clock from the first snapshot.
  Clock(const Definitions& game, Tick snapshot, link::Duration round_trip, link::Time now);

  /// Advances the clock. It corrects itself by running a little fast or slow, and jumps only when
  /// it is far off.
  void advance(link::Time now);

  /// Takes the server's report of how early an intent arrived. `lead_then` was `lead()` when that
  /// intent was stamped.
  void note_slack(double lead_then, std::int32_t slack_ticks);
  /// Call for each snapshot that is newer than any before.
  void note_snapshot(Tick tick, link::Time now);

  [[nodiscard]] Instant now() const { return at(position()); }
  /// The tick that `now()` is approaching, which is the newest tick with an intent.
  [[nodiscard]] Tick tick() const { return now().tick + 1; }
  /// The lead in ticks, relative to the first snapshot's arrival.
  [[nodiscard]] double lead() const { return lead_; }

  /// The time at which to show remote objects, given the server's limit on lag compensation. It
  /// extrapolates a little past the newest snapshot rather than exceed that limit.
  [[nodiscard]] Instant remote_time(std::int32_t max_rewind_ticks) const {
    return at(position() - lag(max_rewind_ticks));
  }
  [[nodiscard]] std::uint8_t rewind_ticks(std::int32_t max_rewind_ticks) const;

 private:
  /// The last few seconds' samples of one measurement.
  class Samples {
   public:
    explicit Samples(std::size_t capacity) : capacity_(capacity) {}
    void add(double sample);
    void clear() { samples_.clear(); }
    /// The 95th percentile.
    [[nodiscard]] double high() const { return high_; }

   private:
    std::size_t capacity_;
    std::vector<double> samples_;
    std::vector<double> sorted_;
    double high_ = 0;
  };

  [[nodiscard]] double elapsed_at(link::Time time) const;
  [[nodiscard]] double position() const { return elapsed_ + lead_; }
  [[nodiscard]] Instant at(double position) const;
  [[nodiscard]] double lag(std::int32_t max_rewind_ticks) const;
  /// Returns `value` after it has moved towards `target` for `ticks`.
  [[nodiscard]] double steered(double value, double target, double ticks) const;

  double tick_rate_;
  double snapshot_ticks_;
  Tick origin_;
  link::Time started_;
  bool sends_intents_;
  double elapsed_ = 0;  // Since `started_`. This and the next three are in ticks.
  double lead_;
  double wanted_lead_;
  double delay_;  // How far behind `elapsed_` remote objects are shown.
  int far_early_reports_ = 0;
  Samples needed_leads_;
  Samples snapshot_ages_;
};

}  // namespace volley::client

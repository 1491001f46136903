// The client's own time in ticks. It runs far enough ahead of the server for its intents to arrive
// just in time, and knows how far back others must be shown to have a snapshot on either side.
#pragma once

#include <vector>

#include "client_stub/library/definitions.hpp"
#include "client_stub/library/instant.hpp"
#include "protocol/link/time.hpp"

namespace volley::client {

class Clock {
 public:
  /// From the first snapshot.
  Clock(const Definitions& game, Tick snapshot, link::Duration round_trip, link::Time now);

  /// It is steered by running a little fast or slow, and is set only when it is far off.
  void advance(link::Time now);

  /// The server's report on an intent that was stamped while `lead()` was `lead_then`.
  void note_slack(double lead_then, std::int32_t slack_ticks);
  /// For a snapshot that is newer than any before.
  void note_snapshot(Tick tick, link::Time now);

  [[nodiscard]] Instant now() const { return at(position()); }
  /// The tick that `now()` is on its way to, which is the newest with an intent.
  [[nodiscard]] Tick tick() const { return now().tick + 1; }
  /// In ticks, from a zero of its own.
  [[nodiscard]] double lead() const { return lead_; }

  /// When others are shown, if shots at them are rewound by no more than that. It shows them a
  /// little past the newest snapshot rather than further back than the server would look.
  [[nodiscard]] Instant others(std::int32_t max_rewind_ticks) const {
    return at(position() - lag(max_rewind_ticks));
  }
  [[nodiscard]] std::uint8_t rewind_ticks(std::int32_t max_rewind_ticks) const;

 private:
  /// The last few seconds of a measure.
  class Samples {
   public:
    explicit Samples(std::size_t capacity) : capacity_(capacity) {}
    void add(double sample);
    void clear() { samples_.clear(); }
    /// What all but a twentieth of them are within.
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
  /// The value after `ticks` of moving towards the target.
  [[nodiscard]] double steered(double value, double target, double ticks) const;

  double tick_rate_;
  double snapshot_ticks_;
  Tick origin_;
  link::Time started_;
  double elapsed_ = 0;  // Like all of these, in ticks.
  double lead_;
  double wanted_lead_;
  double delay_;  // How far behind `elapsed_` others are shown.
  int far_early_reports_ = 0;
  Samples needed_leads_;
  Samples snapshot_ages_;
};

}  // namespace volley::client

// How much of its worker's time one room takes, and how many ticks it has had to go without.
#pragma once

#include "server/host/reports/report.hpp"

namespace volley::host {

class TimeShare {
 public:
  /// What the room is owed while its ticks are deferred. See `RoomScheduler`.
  struct Debt {
    int ticks = 0;
    bool has_snapshot = false;
    link::Duration used{};  // By deferred ticks. The room that has used the least runs next.
  };

  /// Counts a tick that has run, with its snapshots.
  void note_tick(link::Duration spent, link::Duration in_scripts);
  void note_dropped_tick() { ++second_.dropped_ticks; }
  /// Call once in each of the worker's ticks. Each second it renews the report, and logs a change
  /// of whether the room is slowed.
  void update(link::Time now, const std::string& room_name) {
    if (now >= second_ends_) end_second(now, room_name);
  }

  /// A moving average of its last few ticks.
  [[nodiscard]] link::Duration tick_cost() const { return tick_cost_; }
  [[nodiscard]] link::Duration last_tick_cost() const { return last_tick_cost_; }
  [[nodiscard]] const TimeReport& report() const { return report_; }

  Debt debt;

 private:
  struct Second {
    link::Duration spent{};
    link::Duration in_scripts{};
    std::int64_t ticks = 0;
    std::int64_t dropped_ticks = 0;
  };

  void end_second(link::Time now, const std::string& room_name);

  link::Duration tick_cost_{};
  link::Duration last_tick_cost_{};
  Second second_;
  link::Time second_ends_ = link::Time::min();
  TimeReport report_;
};

}  // namespace volley::host

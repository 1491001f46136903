// When each tick is due. Deadlines count from a fixed start, so lateness never adds up.
#pragma once

#include "protocol/link/time.hpp"

namespace volley::host {

/// Returns how many ticks a worker may run back to back each time that it wakes. The count divides
/// the ticks between snapshots, so all wake-ups have equal work and each snapshot ends one.
[[nodiscard]] constexpr int ticks_per_wakeup(int tick_rate, int snapshot_rate) {
  // Handshakes and commands wait for the worker to wake.
  constexpr int least_wakeups_per_second = 30;
  for (int ticks = tick_rate / least_wakeups_per_second; ticks > 1; --ticks) {
    if (tick_rate % (snapshot_rate * ticks) == 0) return ticks;
  }
  return 1;
}

class TickClock {
 public:
  /// Up to this many late ticks are run back to back. Further behind, all of them are skipped.
  static constexpr std::int64_t max_catch_up_ticks = 5;

  TickClock(link::Time start, int tick_rate) : start_(start), tick_rate_(tick_rate) {}

  /// Returns when the last of the next `ticks` ticks is due, which is when all of them are run.
  [[nodiscard]] link::Time deadline(int ticks = 1) const {
    const std::int64_t last = next_ + ticks - 1;
    // Whole seconds are added separately: nanoseconds times ticks would overflow within years.
    return start_ + std::chrono::seconds(last / tick_rate_) +
           second * (last % tick_rate_) / tick_rate_;
  }

  /// Call as those ticks start. Returns how many ticks were skipped to get to them.
  std::int64_t begin_tick(link::Time now, int ticks = 1) {
    const std::int64_t late_ticks = (now - deadline(ticks)) * tick_rate_ / second;
    const std::int64_t skipped = late_ticks > max_catch_up_ticks ? late_ticks : 0;
    next_ += skipped + ticks;
    return skipped;
  }

 private:
  static constexpr link::Duration second = std::chrono::seconds(1);

  link::Time start_;
  int tick_rate_;
  std::int64_t next_ = 0;
};

}  // namespace volley::host

// The time source of a worker's thread. Tests replace it, to run the real loop on simulated time.
#pragma once

#include "protocol/link/time.hpp"

namespace volley::host {

class Clock {
 public:
  virtual ~Clock() = default;
  [[nodiscard]] virtual link::Time now() const = 0;
  /// Returns at once if that time has passed.
  virtual void sleep_until(link::Time time) = 0;
};

/// The system's steady clock. Any thread may use it.
[[nodiscard]] Clock& steady_clock();

/// A clock on which no time passes, for a worker whose rooms are never to be slowed.
[[nodiscard]] const Clock& stopped_clock();

/// Returns the clock's time, with the system's wall clock.
[[nodiscard]] link::Now with_wall_clock(const Clock& clock);
[[nodiscard]] inline link::Now real_time() { return with_wall_clock(steady_clock()); }

}  // namespace volley::host

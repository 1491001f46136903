#include "server/host/threads/clock.hpp"

#include <thread>

namespace volley::host {
namespace {

class SteadyClock final : public Clock {
 public:
  [[nodiscard]] link::Time now() const override { return link::Time::clock::now(); }
  void sleep_until(link::Time time) override { std::this_thread::sleep_until(time); }
};

class StoppedClock final : public Clock {
 public:
  [[nodiscard]] link::Time now() const override { return {}; }
  void sleep_until(link::Time /*time*/) override {}
};

}  // namespace

const Clock& stopped_clock() {
  static const StoppedClock clock;
  return clock;
}

Clock& steady_clock() {
  static SteadyClock clock;
  return clock;
}

link::Now with_wall_clock(const Clock& clock) {
  const auto since_epoch = std::chrono::system_clock::now().time_since_epoch();
  return {.steady = clock.now(),
          .unix_seconds = static_cast<std::uint64_t>(since_epoch / std::chrono::seconds(1))};
}

}  // namespace volley::host

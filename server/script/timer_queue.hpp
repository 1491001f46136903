// When a room's timers are due. The runtime keeps their functions, by number.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace volley::script {

class TimerQueue {
 public:
  using Number = std::uint32_t;  // From 1, and used again once a timer has ended.

  /// `ticks` is at least 1.
  [[nodiscard]] Number start(std::int64_t now, double ticks);
  void cancel(Number timer);
  /// For the timer that was last taken, unless it has been cancelled.
  void repeat_taken();
  /// It may count one that has been cancelled.
  [[nodiscard]] bool has_due(std::int64_t now) const {
    return !heap_.empty() && heap_.front().tick <= now;
  }
  /// Those of one tick come in the order in which they were started or repeated.
  [[nodiscard]] std::optional<Number> take_due(std::int64_t now);

 private:
  struct Timer {
    std::int64_t began = 0;
    double ticks = 0;
    std::int64_t runs = 0;   // With the one that is due.
    std::uint64_t turn = 0;  // That of its entry in the heap, or 0 if it has ended.
  };

  struct Due {
    std::int64_t tick = 0;
    std::uint64_t turn = 0;
    Number timer = 0;

    friend auto operator<=>(const Due&, const Due&) = default;
  };

  void schedule(Number number);
  [[nodiscard]] bool is_cancelled(const Due& due) const {
    return timers_[due.timer].turn != due.turn;
  }

  std::vector<Timer> timers_{{}};
  std::vector<Number> unused_;
  std::vector<Due> heap_;
  Due taken_{.turn = UINT64_MAX};
  std::uint64_t last_turn_ = 0;
};

}  // namespace volley::script

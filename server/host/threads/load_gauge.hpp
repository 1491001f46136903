// Decides whether a worker is overloaded, from the share of its ticks that end late.
#pragma once

#include "protocol/link/time.hpp"

namespace volley::host {

class LoadGauge {
 public:
  /// Counts a tick that has just ended.
  void note(bool is_late, link::Time ended) {
    if (ticks_ == 0) window_end_ = ended + window;
    ++ticks_;
    late_ticks_ += is_late ? 1 : 0;
    if (ended >= window_end_) close_window();
  }

  [[nodiscard]] bool is_overloaded() const { return is_overloaded_; }

 private:
  static constexpr link::Duration window = std::chrono::seconds(1);
  // Low, because the ticks that send snapshots cost the most, and may be only one in two or three.
  static constexpr int late_percent_to_stop = 20;
  static constexpr int late_percent_to_resume = 5;
  // So that one hiccup changes nothing.
  static constexpr int windows_to_change = 2;

  void close_window() {
    const bool is_for_change = is_overloaded_ ? late_ticks_ * 100 <= ticks_ * late_percent_to_resume
                                              : late_ticks_ * 100 >= ticks_ * late_percent_to_stop;
    windows_for_change_ = is_for_change ? windows_for_change_ + 1 : 0;
    if (windows_for_change_ == windows_to_change) {
      is_overloaded_ = !is_overloaded_;
      windows_for_change_ = 0;
    }
    ticks_ = late_ticks_ = 0;
  }

  link::Time window_end_;
  int ticks_ = 0;
  int late_ticks_ = 0;
  int windows_for_change_ = 0;  // In a row.
  bool is_overloaded_ = false;
};

}  // namespace volley::host

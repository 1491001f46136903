// The intents of the last few seconds, kept to send each redundantly and to replay for prediction.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "protocol/motion/intent.hpp"
#include "protocol/motion/serial.hpp"

namespace volley::client {

constexpr int packets_per_second = 30;

class IntentHistory {
 public:
  struct Entry {
    Intent intent;
    double lead = 0;  // `Clock::lead()` when the intent was stamped with its tick.
  };

  /// A packet has room for this many beside a chunk of the stream.
  static constexpr std::size_t max_in_a_packet = 30;

  IntentHistory(Tick before_first, int tick_rate);

  /// The intent applies until it is set again. A press shorter than a tick still counts for one
  /// tick.
  void set(const Intent& intent);
  void forget_presses() { pressed_ = 0; }
  /// Records the current intent for each new tick up to `tick`. If `tick` is before `last_tick()`,
  /// drops the entries after it.
  void extend_to(Tick tick, double lead, std::uint8_t rewind_ticks);

  [[nodiscard]] Tick last_tick() const { return last_tick_; }
  /// Returns null if the tick is not in the history.
  [[nodiscard]] const Entry* find(Tick tick) const;

  /// Returns the entries for the next packet: those sent fewer than three times, up to
  /// `last_tick()`.
  [[nodiscard]] std::span<const Entry> take_packet();

 private:
  std::size_t kept_;
  Intent held_;
  Buttons pressed_ = 0;  // The buttons pressed since the last tick was recorded.
  std::vector<Entry> entries_;
  Tick last_tick_;
  std::array<Tick, 3> last_ticks_sent_;  // Oldest first.
};

}  // namespace volley::client

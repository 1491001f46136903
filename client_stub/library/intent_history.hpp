// The intents of the last few seconds: to send each several times, and to play them again.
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
    double lead = 0;  // The clock's, when it was stamped.
  };

  /// A packet has room for this many beside a chunk of the stream.
  static constexpr std::size_t max_in_a_packet = 30;

  IntentHistory(Tick before_first, int tick_rate);

  /// Holds until it is set again. A button that is down for less than a tick still counts for one.
  void set(const Intent& intent);
  void forget_presses() { pressed_ = {}; }
  /// Stamps each tick up to this one that has no intent yet. An earlier tick drops those after it.
  void extend_to(Tick tick, double lead, std::uint8_t rewind_ticks);

  [[nodiscard]] Tick last_tick() const { return last_tick_; }
  /// Null if it is not kept.
  [[nodiscard]] const Entry* find(Tick tick) const;

  /// Those that have been in fewer than three packets, ending with `last_tick()`.
  [[nodiscard]] std::span<const Entry> take_packet();

 private:
  std::size_t kept_;
  Intent held_;
  Intent pressed_;  // Its buttons have been down since the last stamp.
  std::vector<Entry> entries_;
  Tick last_tick_;
  std::array<Tick, 3> last_ticks_sent_;  // Oldest first.
};

}  // namespace volley::client

// Holds a client's intents until their ticks. However many it sends, one applies per tick.
#pragma once

#include <array>

#include "protocol/motion/intent.hpp"
#include "protocol/motion/serial.hpp"

namespace volley::host {

class IntentQueue {
 public:
  /// An intent stamped further ahead than this is dropped.
  static constexpr std::int32_t horizon_ticks = 64;

  /// `now` is the tick that ran last.
  IntentQueue(Tick now, int tick_rate);

  /// One that comes late applies to the next tick, unless a newer one has applied already.
  void put(Tick stamp, const Intent& intent);

  /// Moves on one tick. Without a new intent the last one is held, for a quarter of a second.
  [[nodiscard]] Intent advance();

 private:
  struct Stamped {
    Tick stamp;
    Intent intent;
  };

  Tick now_;
  std::int32_t hold_ticks_;
  Stamped held_;
  Tick held_since_;
  std::array<Stamped, horizon_ticks> waiting_;  // By stamp, modulo the horizon.
};

}  // namespace volley::host

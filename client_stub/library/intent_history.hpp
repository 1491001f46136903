// The intents of the last few ticks. Every packet repeats them, so a lost one costs nothing.
#pragma once

#include <span>
#include <vector>

#include "protocol/motion/intent.hpp"
#include "protocol/motion/serial.hpp"
#include "protocol/schema/packets_generated.h"

namespace volley::client {

constexpr int packets_per_second = 30;

class IntentHistory {
 public:
  /// Gives the intent to each tick up to `tick` that has none yet.
  void extend_to(Tick tick, const Intent& intent, int tick_rate);

  /// One for each tick, ending with `last_tick()`.
  [[nodiscard]] std::span<const fb::Intent> intents() const { return intents_; }
  [[nodiscard]] Tick last_tick() const { return last_tick_; }

 private:
  std::vector<fb::Intent> intents_;
  Tick last_tick_;
};

}  // namespace volley::client

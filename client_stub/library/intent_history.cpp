#include "client_stub/library/intent_history.hpp"

#include "protocol/wire/codec.hpp"

namespace volley::client {

void IntentHistory::extend_to(Tick tick, const Intent& intent, int tick_rate) {
  constexpr int packets_per_intent = 3;
  const int kept = packets_per_intent * ((tick_rate - 1) / packets_per_second + 1);

  // A jump either way means that one end has stalled, and the old stamps are of no use.
  const std::int32_t new_ticks = tick - last_tick_;
  if (intents_.empty() || new_ticks > kept || new_ticks < -kept) {
    intents_.clear();
    last_tick_ = tick - 1;
  }
  for (; last_tick_ < tick; last_tick_ = last_tick_ + 1) {
    if (std::ssize(intents_) == kept) intents_.erase(intents_.begin());
    intents_.push_back(wire::Codec::pack(intent));
  }
}

}  // namespace volley::client

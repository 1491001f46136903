#include "server/host/intent_queue.hpp"

namespace volley::host {

IntentQueue::IntentQueue(Tick now, int tick_rate)
    : now_(now), hold_ticks_(tick_rate / 4), held_{.stamp = now}, held_since_(now) {
  waiting_.fill(held_);
}

void IntentQueue::put(Tick stamp, const Intent& intent) {
  if (stamp <= held_.stamp || stamp - now_ > horizon_ticks) return;
  if (stamp > now_) {
    waiting_[stamp.value % horizon_ticks] = {stamp, intent};
  } else {
    held_ = {stamp, intent};
    held_since_ = now_;
  }
}

Intent IntentQueue::advance() {
  now_ = now_ + 1;
  if (const Stamped& due = waiting_[now_.value % horizon_ticks]; due.stamp == now_) {
    held_ = due;
    held_since_ = now_;
  }
  return now_ - held_since_ > hold_ticks_ ? Intent{.aim = held_.intent.aim} : held_.intent;
}

}  // namespace volley::host

#include "server/host/transport/intent_queue.hpp"

namespace volley::host {

IntentQueue::IntentQueue(Tick now, int tick_rate)
    : now_(now), hold_ticks_(tick_rate / 4), held_{.stamp = now}, held_since_(now) {
  last_down_.fill(now);
  waiting_.fill(held_);
}

void IntentQueue::put(Tick stamp, const Intent& intent) {
  if (stamp > now_) {
    if (stamp - now_ <= horizon_ticks) waiting_[stamp.value % horizon_ticks] = {stamp, intent};
    return;
  }
  // A resent intent is no missed press: the button has already been down at or after its stamp.
  for (int button = 0; intent.buttons >> button != 0; ++button) {
    if ((intent.buttons >> button & 1) == 0 || stamp <= last_down_[button]) continue;
    missed_presses_ |= static_cast<Buttons>(1 << button);
    missed_ = intent;
  }
  if (stamp > held_.stamp) hold({stamp, intent});
}

void IntentQueue::hold(const Stamped& next) {
  held_buttons_ = held_.intent.buttons & next.intent.buttons;
  held_ = next;
  held_since_ = now_;
}

Intent IntentQueue::advance() {
  now_ = now_ + 1;
  if (const Stamped& due = waiting_[now_.value % horizon_ticks]; due.stamp == now_) hold(due);
  const bool has_expired = now_ - held_since_ > hold_ticks_;
  Intent intent = has_expired ? Intent{.aim = held_.intent.aim,
                                       .rewind_ticks = held_.intent.rewind_ticks,
                                       .is_missing = missed_presses_ == 0}
                              : held_.intent;

  // A tap that comes late goes where it was aimed.
  constexpr Buttons aimed_buttons = UINT8_MAX ^ dash_button;
  if (const auto missed = std::exchange(missed_, std::nullopt);
      missed && missed->holds(aimed_buttons) && !intent.holds(aimed_buttons)) {
    intent.aim = missed->aim;
    intent.reach = missed->reach;
  }
  if (held_.stamp != now_) intent.buttons &= held_buttons_;
  intent.buttons |= std::exchange(missed_presses_, 0);
  for (int button = 0; button < max_buttons; ++button) {
    const bool is_down = (intent.buttons >> button & 1) != 0;
    last_down_[button] = is_down ? now_ : std::max(last_down_[button], now_ - hold_ticks_);
  }
  return intent;
}

void IntentQueue::note_arrival(Tick first, Tick last) {
  const std::optional<Tick> known = std::exchange(newest_stamp_, last);
  if (known == last) return;
  // A client that has set its clock back has nothing newer than before.
  const Tick oldest_new = known && *known < last ? std::max(first, *known + 1) : last;
  const wire::InputReport report{.arrival = now_ + 1, .slack = oldest_new - (now_ + 1)};
  if (!report_ || report.slack < report_->slack) report_ = report;
}

}  // namespace volley::host

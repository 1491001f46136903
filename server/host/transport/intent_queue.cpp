#include "server/host/transport/intent_queue.hpp"

namespace volley::host {

IntentQueue::IntentQueue(Tick now, int tick_rate)
    : now_(now),
      hold_ticks_(tick_rate / 4),
      held_{.stamp = now},
      held_since_(now),
      buttons_{{{&Intent::fire, now}, {&Intent::alt_fire, now}, {&Intent::dash, now}}} {
  waiting_.fill(held_);
}

void IntentQueue::put(Tick stamp, const Intent& intent) {
  if (stamp > now_) {
    if (stamp - now_ <= horizon_ticks) waiting_[stamp.value % horizon_ticks] = {stamp, intent};
    return;
  }
  // A resent intent is no missed press: the button has already been down at or after its stamp.
  for (Button& button : buttons_) {
    if (!(intent.*button.field) || stamp <= button.last_down) continue;
    button.has_missed_press = true;
    missed_ = intent;
  }
  if (stamp > held_.stamp) hold({stamp, intent});
}

void IntentQueue::hold(const Stamped& next) {
  for (Button& button : buttons_)
    button.is_held = held_.intent.*button.field && next.intent.*button.field;
  held_ = next;
  held_since_ = now_;
}

Intent IntentQueue::advance() {
  now_ = now_ + 1;
  if (const Stamped& due = waiting_[now_.value % horizon_ticks]; due.stamp == now_) hold(due);
  const bool has_expired = now_ - held_since_ > hold_ticks_;
  Intent intent = has_expired
                      ? Intent{.aim = held_.intent.aim, .rewind_ticks = held_.intent.rewind_ticks}
                      : held_.intent;

  // A tap that comes late goes where it was aimed.
  if (const auto missed = std::exchange(missed_, std::nullopt);
      missed && missed->shoots() && !intent.shoots()) {
    intent.aim = missed->aim;
    intent.reach = missed->reach;
  }
  for (Button& button : buttons_) {
    bool& is_down = intent.*button.field;
    is_down = std::exchange(button.has_missed_press, false) ||
              (is_down && (held_.stamp == now_ || button.is_held));
    button.last_down = is_down ? now_ : std::max(button.last_down, now_ - hold_ticks_);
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

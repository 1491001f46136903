#include "server/script/timer_queue.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace volley::script {

TimerQueue::Number TimerQueue::start(std::int64_t now, double ticks) {
  if (unused_.empty()) {
    unused_.push_back(static_cast<Number>(timers_.size()));
    timers_.emplace_back();
  }
  const Number number = unused_.back();
  unused_.pop_back();
  timers_[number] = {now, ticks};
  schedule(number);
  return number;
}

void TimerQueue::cancel(Number timer) {
  timers_[timer].turn = 0;
  unused_.push_back(timer);
  // Or short lives with long timers would fill the memory.
  if (heap_.size() < 2 * timers_.size()) return;
  std::erase_if(heap_, [this](const Due& due) { return is_cancelled(due); });
  std::ranges::make_heap(heap_, std::greater());
}

void TimerQueue::repeat_taken() {
  if (!is_cancelled(taken_)) schedule(taken_.timer);
}

std::optional<TimerQueue::Number> TimerQueue::take_due(std::int64_t now) {
  while (has_due(now)) {
    std::ranges::pop_heap(heap_, std::greater());
    taken_ = heap_.back();
    heap_.pop_back();
    if (!is_cancelled(taken_)) return taken_.timer;
  }
  return std::nullopt;
}

void TimerQueue::schedule(Number number) {
  Timer& timer = timers_[number];
  timer.turn = ++last_turn_;
  // From the start, so that rounding to ticks does not add up.
  const double tick =
      static_cast<double>(timer.began) + static_cast<double>(++timer.runs) * timer.ticks;
  heap_.push_back({static_cast<std::int64_t>(std::floor(tick + 0.5)), timer.turn, number});
  std::ranges::push_heap(heap_, std::greater());
}

}  // namespace volley::script

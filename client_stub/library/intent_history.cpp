#include "client_stub/library/intent_history.hpp"

#include <algorithm>
#include <utility>

namespace volley::client {
namespace {

constexpr int kept_seconds = 3;

}  // namespace

IntentHistory::IntentHistory(Tick before_first, int tick_rate)
    : kept_(kept_seconds * tick_rate), last_tick_(before_first) {
  entries_.reserve(2 * kept_);
  last_ticks_sent_.fill(before_first);
}

void IntentHistory::set(const Intent& intent) {
  held_ = intent;
  pressed_ |= intent.buttons;
}

void IntentHistory::extend_to(Tick tick, double lead, std::uint8_t rewind_ticks) {
  if (tick < last_tick_) {
    entries_.resize(entries_.size() - std::min<std::size_t>(entries_.size(), last_tick_ - tick));
    last_tick_ = tick;
    last_ticks_sent_.fill(tick);
  } else if (std::cmp_greater(tick - last_tick_, kept_)) {
    entries_.clear();
    last_tick_ = tick - 1;
  }

  held_.rewind_ticks = rewind_ticks;
  for (; last_tick_ < tick; last_tick_ = last_tick_ + 1) {
    if (entries_.size() == 2 * kept_)
      entries_.erase(entries_.begin(), entries_.end() - static_cast<std::ptrdiff_t>(kept_));
    Intent intent = held_;
    // Short presses go on the newest tick, which is the most likely to arrive in time.
    if (last_tick_ + 1 == tick) intent.buttons |= std::exchange(pressed_, 0);
    entries_.push_back({intent, lead});
  }
}

const IntentHistory::Entry* IntentHistory::find(Tick tick) const {
  const auto back = static_cast<std::uint32_t>(last_tick_ - tick);
  return back < entries_.size() ? &entries_[entries_.size() - 1 - back] : nullptr;
}

std::span<const IntentHistory::Entry> IntentHistory::take_packet() {
  const auto count = std::min({static_cast<std::size_t>(last_tick_ - last_ticks_sent_.front()),
                               entries_.size(), max_in_a_packet});
  std::ranges::rotate(last_ticks_sent_, last_ticks_sent_.begin() + 1);
  last_ticks_sent_.back() = last_tick_;
  return std::span(entries_).last(count);
}

}  // namespace volley::client

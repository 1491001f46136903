#include "server/host/threads/room_scheduler.hpp"

namespace volley::host {
namespace {

constexpr int capacity_percent = 80;
constexpr int max_owed_ticks = 6;
// A little over the scripts' limit for a tick. Anything longer was a suspension.
constexpr link::Duration max_hold_up = std::chrono::milliseconds(400);
// A tick cannot be interrupted. After one that made the others late, they get that many times as
// long undisturbed, and so four fifths of their snapshots leave on time.
constexpr int rest_per_hold_up = 4;

}  // namespace

RoomScheduler::RoomScheduler(Lobby& lobby, const Clock& clock, int tick_rate, RunTick run_tick)
    : lobby_(lobby),
      clock_(clock),
      period_(link::Duration(std::chrono::seconds(1)) / tick_rate),
      capacity_(period_ * capacity_percent / 100),
      run_tick_(std::move(run_tick)) {}

void RoomScheduler::tick(bool sends) {
  link::Time now = clock_.now();
  link::Duration demand{};
  deferred_rooms_ = 0;
  has_punctual_rooms_ = false;
  lobby_.for_each_running_room([&](Room& room) {
    const TimeShare& share = room.time_share();
    if (share.tick_cost() > fair_share_ || share.debt.ticks > 0) {
      defer(room, sends);
    } else {
      now = run_timed(room, sends, now);
      if (share.last_tick_cost() > period_) long_tick_ended_ = now;
      has_punctual_rooms_ = true;
    }
    demand += share.tick_cost();
  });
  fair_share_ = link::Duration::max();
  if (demand > capacity_) find_fair_share();
}

link::Time RoomScheduler::run_timed(Room& room, bool sends, link::Time began) {
  run_tick_(room, sends);
  const link::Time ended = clock_.now();
  room.time_share().note_tick(ended - began, room.take_script_time());
  return ended;
}

void RoomScheduler::defer(Room& room, bool sends) {
  TimeShare::Debt& debt = room.time_share().debt;
  ++deferred_rooms_;
  debt.has_snapshot = debt.has_snapshot || sends;
  if (debt.ticks < max_owed_ticks) {
    ++debt.ticks;
  } else {
    room.drop_tick();
  }
}

// What the cheaper rooms leave of the capacity is split equally among the rest.
void RoomScheduler::find_fair_share() {
  costs_.clear();
  lobby_.for_each_running_room(
      [this](Room& room) { costs_.push_back(room.time_share().tick_cost()); });
  std::ranges::sort(costs_);
  link::Duration left = capacity_;
  for (std::size_t at = 0; at < costs_.size(); left -= costs_[at++]) {
    fair_share_ = left / (std::ssize(costs_) - static_cast<std::ptrdiff_t>(at));
    if (costs_[at] > fair_share_) return;
  }
}

void RoomScheduler::run_deferred(link::Time next_due) {
  link::Time now = clock_.now();
  if (deferred_rooms_ == 0 || now < rests_until_) return;
  const auto used = [](Room* room) { return room->time_share().debt.used; };
  waiting_.clear();
  lobby_.for_each_running_room([this](Room& room) {
    TimeShare::Debt& debt = room.time_share().debt;
    debt.used = std::max(debt.used, least_used_);
    if (debt.ticks > 0) waiting_.push_back(&room);
  });
  std::ranges::make_heap(waiting_, std::greater(), used);

  // The first tick always runs, or one that is longer than any gap never would.
  const link::Time latest = next_due + period_ / 2;
  for (bool is_first = true; !waiting_.empty() && (is_first || now < next_due); is_first = false) {
    std::ranges::pop_heap(waiting_, std::greater(), used);
    Room& room = *waiting_.back();
    TimeShare& share = room.time_share();
    if (is_first) least_used_ = share.debt.used;
    const bool fits = is_first || now + share.last_tick_cost() <= latest;
    const bool has_run = fits && lobby_.guard(room, [&] {
      now = deferred_tick_ended_ =
          run_timed(room, std::exchange(share.debt.has_snapshot, false), now);
      share.debt.used += share.last_tick_cost();
      --share.debt.ticks;
    });
    if (has_run && share.debt.ticks > 0) {
      std::ranges::push_heap(waiting_, std::greater(), used);
    } else {
      waiting_.pop_back();
    }
  }
  if (has_punctual_rooms_ && deferred_tick_ended_ > latest)
    rests_until_ = now + rest_per_hold_up * deferred_hold_up_after(next_due);
}

link::Duration RoomScheduler::hold_up_after(link::Time due) const {
  return std::clamp(long_tick_ended_ - due, deferred_hold_up_after(due), max_hold_up);
}

link::Duration RoomScheduler::deferred_hold_up_after(link::Time due) const {
  return std::clamp(deferred_tick_ended_ - due, link::Duration(), max_hold_up);
}

}  // namespace volley::host

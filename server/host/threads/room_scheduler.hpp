// Shares a worker's time among its rooms, so that one which needs more than there is slows alone.
//
// While the rooms' ticks fit in the worker's, all run on time. Otherwise those that cost more than
// an equal share are deferred: they run in the time that the others leave, and drop the ticks for
// which there is none.
#pragma once

#include "server/host/rooms/lobby.hpp"
#include "server/host/threads/clock.hpp"

namespace volley::host {

class RoomScheduler {
 public:
  /// Runs one tick of a room, and sends its snapshots if the flag is set.
  using RunTick = std::function<void(Room& room, bool sends)>;

  /// The lobby and the clock must outlive it.
  RoomScheduler(Lobby& lobby, const Clock& clock, int tick_rate, RunTick run_tick);

  /// Ticks every running room that is not deferred.
  void tick(bool sends);
  /// Runs deferred ticks until about the time when the worker's next are due.
  void run_deferred(link::Time next_due);

  [[nodiscard]] std::size_t deferred_rooms() const { return deferred_rooms_; }
  /// Returns for how long past `due` a single tick of one room has held the worker up. The other
  /// rooms make up their ticks, however late that has made them.
  [[nodiscard]] link::Duration hold_up_after(link::Time due) const;
  /// The part of that for which a deferred room is to blame, and not, say, a CPU quota.
  [[nodiscard]] link::Duration deferred_hold_up_after(link::Time due) const;

 private:
  /// Returns when it ended.
  link::Time run_timed(Room& room, bool sends, link::Time began);
  void defer(Room& room, bool sends);
  void find_fair_share();

  Lobby& lobby_;
  const Clock& clock_;
  link::Duration period_;
  link::Duration capacity_;  // The part of a period that rooms may fill before any is deferred.
  RunTick run_tick_;

  link::Duration fair_share_ = link::Duration::max();  // A room that costs more is deferred.
  std::size_t deferred_rooms_ = 0;
  bool has_punctual_rooms_ = false;
  link::Time long_tick_ended_;
  link::Time deferred_tick_ended_;
  link::Time rests_until_;       // No deferred tick starts before this.
  link::Duration least_used_{};  // The `Debt::used` of the room that was run last.
  std::vector<link::Duration> costs_;
  std::vector<Room*> waiting_;
};

}  // namespace volley::host

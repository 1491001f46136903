// What Agones's `rooms` counter should be. An allocation raises it before the backend makes the
// room, so simply writing the number of rooms would give that place away again.
#pragma once

#include <deque>

#include "protocol/link/time.hpp"

namespace volley::agones {

class RoomCounter {
 public:
  /// How long an allocation holds its place if no room follows.
  static constexpr link::Duration allocation_timeout = std::chrono::seconds(60);

  struct Reading {
    std::int64_t count = 0;          // The counter's value in Agones.
    std::int64_t rooms = 0;          // The server's rooms now.
    std::uint64_t rooms_opened = 0;  // All the rooms that it has ever had.
    /// Someone else has just made the GameServer Allocated, perhaps without using the counter.
    bool is_newly_allocated = false;
  };

  /// Returns what the counter should be: the rooms, plus the allocations that have no room yet.
  [[nodiscard]] std::int64_t update(const Reading& reading, link::Time now);
  /// Call after writing the counter, so that the next reading does not count that as an allocation.
  void note_written(std::int64_t count) { known_count_ = count; }

 private:
  std::int64_t known_count_ = 0;
  std::uint64_t known_opened_ = 0;
  std::deque<link::Time> allocations_;  // When each one without a room expires.
};

}  // namespace volley::agones

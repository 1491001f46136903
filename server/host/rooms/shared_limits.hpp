// What a server's workers share, from any thread: the limits on rooms and sessions, the counters
// for session ids and room names, and the deadline of a drain (a graceful shutdown).
#pragma once

#include <atomic>
#include <charconv>
#include <functional>
#include <optional>
#include <string>

#include "protocol/link/time.hpp"
#include "server/host/rooms/refusal.hpp"

namespace volley::host {

/// A count that several threads raise and lower, and that never passes its limit.
class Quota {
 public:
  explicit Quota(std::size_t limit) : limit_(limit) {}

  /// Returns false if the limit has been reached.
  [[nodiscard]] bool take() {
    for (std::size_t seen = used_; seen < limit_;) {
      if (used_.compare_exchange_weak(seen, seen + 1)) return true;
    }
    return false;
  }
  void release(std::size_t count = 1) { used_ -= count; }

  [[nodiscard]] std::size_t limit() const { return limit_; }
  [[nodiscard]] std::size_t used() const { return used_; }
  [[nodiscard]] std::size_t left() const { return limit_ - used_; }

 private:
  std::size_t limit_;
  std::atomic<std::size_t> used_ = 0;
};

class SharedLimits {
 public:
  SharedLimits(std::size_t max_rooms, std::size_t max_sessions)
      : rooms(max_rooms), sessions(max_sessions) {}

  /// Lets no new player in from now on. Rooms that remain at the deadline are closed. A later call
  /// can only bring the deadline forward.
  void drain(link::Time deadline) {
    for (link::Time seen = drain_deadline_; deadline < seen;) {
      if (drain_deadline_.compare_exchange_weak(seen, deadline)) return;
    }
  }
  [[nodiscard]] std::optional<link::Time> drain_deadline() const {
    const link::Time deadline = drain_deadline_;
    return deadline == link::Time::max() ? std::nullopt : std::optional(deadline);
  }
  [[nodiscard]] bool is_draining() const { return drain_deadline().has_value(); }

  /// Returns an unused name for a public room, such as `match-7`.
  [[nodiscard]] std::string new_room_name() {
    return std::string(public_prefix) + std::to_string(++last_public_room_);
  }
  /// Keeps `new_room_name` from returning this name, which a backend or a player may have chosen.
  /// Returns true if it may have done so already.
  bool note_room_name(std::string_view name) {
    if (!name.starts_with(public_prefix)) return false;
    name.remove_prefix(public_prefix.size());
    std::uint32_t number = 0;
    std::from_chars(name.data(), name.data() + name.size(), number);
    for (std::uint64_t seen = last_public_room_; seen < number;) {
      if (last_public_room_.compare_exchange_weak(seen, number)) return false;
    }
    return true;
  }

  /// Returns what the machine is too short of to take a new player or room, or nullopt.
  std::function<std::optional<JoinRefusal>(Newcomer)> shortage = [](Newcomer /*any*/) {
    return std::nullopt;
  };

  /// Rooms that a backend made or a player entered. One that only a token names does not count.
  Quota rooms;
  Quota sessions;
  /// How many rooms have ever counted in `rooms`.
  std::atomic<std::uint64_t> rooms_opened = 0;
  std::atomic<std::uint64_t> last_session = 0;

 private:
  static constexpr std::string_view public_prefix = "match-";

  std::atomic<std::uint64_t> last_public_room_ = 0;
  std::atomic<link::Time> drain_deadline_ = link::Time::max();
};

}  // namespace volley::host

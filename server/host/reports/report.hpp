// A copy of a worker's figures. Other threads read this, and never the worker's own state.
#pragma once

#include <algorithm>
#include <chrono>
#include <memory>
#include <optional>
#include <vector>

#include <boost/static_string/static_string.hpp>

#include "protocol/link/ticket.hpp"
#include "protocol/link/time.hpp"
#include "protocol/link/traffic.hpp"
#include "protocol/motion/limits.hpp"
#include "protocol/motion/serial.hpp"
#include "server/content/game.hpp"
#include "server/host/reports/web_report.hpp"
#include "server/pool/stats.hpp"
#include "server/replication/stats.hpp"

namespace volley::host {

/// A name that is stored inline, so that filling a report again allocates nothing.
using Label = boost::static_string<link::max_label_bytes>;

/// One of a room's shared pools (any but a session's bullets), or the sum of all with one name.
struct PoolReport {
  /// Long enough for a kind's name after "pickup:".
  boost::static_string<link::max_label_bytes + 8> name;
  pool::Stats stats;
  /// Without earlier levels and restarts, whose freed slots would look like churn. A sum has none.
  pool::Reading current;
};

/// A session's network figures. The counts add up over all of its connections.
struct LinkReport {
  bool connected = false;
  link::Transport transport = link::Transport::udp;  // Of its latest connection.
  std::uint32_t reconnections = 0;
  link::Duration round_trip{};
  double loss = 0;
  std::int32_t budget_bytes_per_second = 0;
  std::uint64_t sent_bytes = 0;
  std::uint64_t received_bytes = 0;
  std::uint64_t deferred_records = 0;
};

/// A session and its bullet pool. A session that has left is listed until its last bullet dies.
struct SessionReport {
  std::uint64_t id = 0;
  Label name;
  Seat seat = 0;
  std::optional<Team> team;
  bool left = false;
  bool is_bot = false;
  std::uint16_t health = 0;
  std::uint16_t kills = 0;
  std::uint16_t deaths = 0;
  pool::Stats bullets;
  pool::Reading current;  // As in `PoolReport`.
  LinkReport link;
};

struct SpectatorReport {
  std::uint64_t id = 0;
  Label name;
};

/// A room's use of its worker, over the last second.
struct TimeReport {
  std::uint32_t microseconds_per_second = 0;
  std::uint32_t script_microseconds_per_second = 0;  // A part of the above.
  std::uint32_t ticks_per_second = 0;
  bool is_slowed = false;  // It has had to go without ticks.
};

struct RoomReport {
  Label name;
  Tick tick;
  const sim::Game* level = nullptr;  // One of those of `game`.
  std::size_t players = 0;
  std::size_t bots = 0;
  std::uint32_t wave = 0;
  std::uint32_t active_bullets = 0;  // Of all owners.
  pool::Stats bullets;
  // The room's ranges in `Report::room_pools`, `Report::sessions` and `Report::spectators`.
  std::size_t first_pool = 0;
  std::size_t pool_count = 0;
  std::size_t first_session = 0;
  std::size_t session_count = 0;
  std::size_t first_spectator = 0;
  std::size_t spectator_count = 0;
  // The lobby fills in these.
  std::uint64_t serial = 0;  // Differs between a worker's rooms of one name, and after a restart.
  std::shared_ptr<const content::Game> game;
  std::size_t max_players = 0;
  bool is_over = false;
  bool is_paused_by_failure = false;
  TimeReport time;
};

/// A script's failure, which has ended or paused its room.
struct ScriptFailure {
  std::string room;
  std::string game;
  std::string message;
  link::Time time;
};

struct TickReport {
  static constexpr std::array bucket_bounds_seconds{0.00005, 0.0001, 0.00025, 0.0005, 0.001, 0.002,
                                                    0.004,   0.008,  0.016,   0.033,  0.1};

  std::uint64_t count = 0;
  std::uint64_t skipped = 0;
  std::uint64_t late = 0;
  double total_seconds = 0;
  std::array<std::uint64_t, bucket_bounds_seconds.size() + 1> buckets{};  // Not cumulative.
  /// A ring of the latest durations, for percentiles finer than the buckets give.
  std::array<std::uint32_t, 600> recent_microseconds{};

  void record(std::chrono::duration<double> duration) {
    recent_microseconds[count++ % recent_microseconds.size()] =
        static_cast<std::uint32_t>(std::min(duration.count(), 1000.0) * 1e6);
    total_seconds += duration.count();
    ++buckets[std::ranges::lower_bound(bucket_bounds_seconds, duration.count()) -
              bucket_bounds_seconds.begin()];
  }
};

struct Report {
  TickReport ticks;
  link::Traffic traffic;
  WebReport web;
  replication::Stats replication;
  pool::Stats bullets;            // Every session's pool, those that have ended included.
  std::vector<PoolReport> pools;  // The other pools, summed in the same way.
  std::size_t players = 0;
  std::size_t bots = 0;            // They are not among the `players`.
  std::size_t absent_players = 0;  // Disconnected `players` whose seats are being kept.
  std::size_t waiting_profiles = 0;

  std::uint64_t script_failures = 0;
  std::vector<std::shared_ptr<const ScriptFailure>> recent_failures;  // The oldest first.
  // What a lack of memory has caused.
  std::uint64_t memory_refusals = 0;
  std::uint64_t memory_endings = 0;
  bool is_overloaded = false;
  std::size_t load = 0;            // Seats that are taken, or promised to a token or a backend.
  std::size_t public_seats = 0;    // Seats in public rooms that are neither.
  std::vector<RoomReport> rooms;   // In the order of their names.
  std::vector<Label> ended_rooms;  // Those whose players may yet come back to hear the result.
  std::vector<PoolReport> room_pools;
  std::vector<SessionReport> sessions;
  std::vector<SpectatorReport> spectators;

  /// Returns the room of that name, or null.
  [[nodiscard]] const RoomReport* find(std::string_view name) const {
    const auto name_in = [](const RoomReport& room) { return std::string_view(room.name.c_str()); };
    const auto found = std::ranges::lower_bound(rooms, name, {}, name_in);
    return found != rooms.end() && name_in(*found) == name ? &*found : nullptr;
  }
  [[nodiscard]] std::span<const PoolReport> pools_of(const RoomReport& room) const {
    return std::span(room_pools).subspan(room.first_pool, room.pool_count);
  }
  [[nodiscard]] std::span<const SessionReport> sessions_of(const RoomReport& room) const {
    return std::span(sessions).subspan(room.first_session, room.session_count);
  }
  [[nodiscard]] std::span<const SpectatorReport> spectators_of(const RoomReport& room) const {
    return std::span(spectators).subspan(room.first_spectator, room.spectator_count);
  }
};

}  // namespace volley::host

// Why a player is not let in, or a room is not made.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace volley::host {

enum class JoinRefusal : std::uint8_t {
  room_full,
  room_closed,
  room_exists,
  server_full,
  overloaded,
  draining,
  out_of_memory,
  results_waiting,   // The disk has yet to take too many results.
  reports_waiting,   // The backend has yet to take too many reports.
  profiles_waiting,  // Too many profiles wait for their players.
  no_such_room,      // Only for a spectator, for whom no room is made.
  spectators_not_allowed,
  busy,  // The worker has stalled, or has too many commands waiting.
};

/// What asks to be let in.
enum class Newcomer : std::uint8_t { player, room };

/// Error codes and metric labels, in the order of `JoinRefusal`.
constexpr auto join_refusal_names = std::to_array<std::string_view>(
    {"room_full", "room_closed", "room_exists", "server_full", "overloaded", "draining",
     "out_of_memory", "results_waiting", "reports_waiting", "profiles_waiting", "no_such_room",
     "spectators_not_allowed", "busy"});
static_assert(join_refusal_names.size() == static_cast<std::size_t>(JoinRefusal::busy) + 1);

[[nodiscard]] constexpr std::string_view name_of(JoinRefusal refusal) {
  return join_refusal_names[static_cast<std::size_t>(refusal)];
}

}  // namespace volley::host

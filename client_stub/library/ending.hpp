// Why a client is no longer connected.
#pragma once

#include <cstdint>
#include <string_view>

#include "protocol/link/client.hpp"
#include "protocol/schema/packets_generated.h"

namespace volley::client {

enum class Ending : std::uint8_t {
  left,
  unreachable,
  token_expired,
  timed_out,
  room_full,
  server_full,
  bad_ticket,
  wrong_version,
  replaced,
  too_slow,
  protocol_error,
  server_shut_down,
  closed_by_server,
  not_heard,
  seat_lost,
  wrong_protocol,
  join_unanswered,
  unauthorized,
  join_refused,
  no_socket,
  kicked,
  room_closed,
  match_over,
  rules_failed,
  draining,
  too_talkative,
};

[[nodiscard]] Ending ending_of(fb::Farewell farewell);
/// `state` must be one of the link's final states.
[[nodiscard]] Ending ending_of(link::Client::State state);

/// Whether a new connection may well get the same seat back.
[[nodiscard]] bool is_recoverable(Ending ending);

/// Returns a human-readable description.
[[nodiscard]] std::string_view describe(Ending ending);

}  // namespace volley::client

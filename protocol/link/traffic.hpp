// Counts of what a server's link has sent, received and dropped.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace volley::link {

/// Why a datagram was dropped.
enum class Drop : std::uint8_t {
  malformed,
  wrong_protocol,
  forged_token,
  expired_token,
  token_before_start,
  token_too_long_lived,
  token_for_another_server,
  reused_token,
  token_history_full,
  already_connected,
  server_full,
  unknown_address,
  bad_challenge,
  forged_packet,
  replayed_packet,
  bad_payload,
  receive_buffer_full,
  send_failed,
};

/// Metric labels, in the order of `Drop`.
constexpr auto drop_names = std::to_array<std::string_view>({
    "malformed",
    "wrong_protocol",
    "forged_token",
    "expired_token",
    "token_before_start",
    "token_too_long_lived",
    "token_for_another_server",
    "reused_token",
    "token_history_full",
    "already_connected",
    "server_full",
    "unknown_address",
    "bad_challenge",
    "forged_packet",
    "replayed_packet",
    "bad_payload",
    "receive_buffer_full",
    "send_failed",
});
static_assert(drop_names.size() == static_cast<std::size_t>(Drop::send_failed) + 1);

struct Flow {
  std::uint64_t datagrams = 0;
  std::uint64_t bytes = 0;

  void count(std::size_t size) {
    ++datagrams;
    bytes += size;
  }
};

struct Traffic {
  Flow sent;  // These two are over UDP.
  Flow received;
  Flow websocket_sent;
  Flow websocket_received;
  std::array<std::uint64_t, drop_names.size()> drops{};

  [[nodiscard]] std::uint64_t dropped(Drop reason) const {
    return drops[static_cast<std::size_t>(reason)];
  }
  void drop(Drop reason, std::uint64_t count = 1) {
    drops[static_cast<std::size_t>(reason)] += count;
  }
};

}  // namespace volley::link

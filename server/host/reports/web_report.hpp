// Counts of the web port's connections.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace volley::host {

/// Why the web port turned a request away, or closed a WebSocket.
enum class WebRefusal : std::uint8_t {
  origin,
  bad_handshake,
  too_many_connections,
  token_timeout,
  bad_token,
  text_frame,
  frame_too_large,
  bad_frame,
  too_fast,
};

/// Metric labels, in the order of `WebRefusal`.
constexpr auto web_refusal_names = std::to_array<std::string_view>(
    {"origin", "bad_handshake", "too_many_connections", "token_timeout", "bad_token", "text_frame",
     "frame_too_large", "bad_frame", "too_fast"});
static_assert(web_refusal_names.size() == static_cast<std::size_t>(WebRefusal::too_fast) + 1);

struct WebReport {
  std::uint64_t connections = 0;
  std::uint64_t stale_datagrams = 0;  // Dropped, since their client was not reading.
  std::array<std::uint64_t, web_refusal_names.size()> refusals{};

  void count(WebRefusal refusal) { ++refusals[static_cast<std::size_t>(refusal)]; }

  WebReport& operator+=(const WebReport& other) {
    connections += other.connections;
    stale_datagrams += other.stale_datagrams;
    for (std::size_t at = 0; at < refusals.size(); ++at) refusals[at] += other.refusals[at];
    return *this;
  }
};

}  // namespace volley::host

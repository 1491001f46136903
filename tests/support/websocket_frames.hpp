// The bytes of a WebSocket client, for tests that send what no client would.
#pragma once

#include <string>

#include "server/host/transport/websocket.hpp"

namespace volley::test {

// A frame's first byte.
constexpr char text_frame = '\x81';
constexpr char binary_frame = '\x82';
constexpr char ping_frame = '\x89';
constexpr char first_fragment = '\x02';
constexpr char middle_fragment = '\x00';
constexpr char last_fragment = '\x80';

/// With a mask of zeros, and a payload of under 64 KiB.
[[nodiscard]] inline std::string websocket_frame(char kind, const std::string& payload) {
  const std::size_t size = payload.size();
  const std::string length =
      size < 126 ? std::string{static_cast<char>(0x80 + size)}
                 : std::string{'\xfe', static_cast<char>(size >> 8), static_cast<char>(size)};
  return kind + length + std::string(4, '\0') + payload;
}

[[nodiscard]] inline host::WebSocket::Headers upgrade_headers() {
  return {{"host", "test"},
          {"connection", "Upgrade"},
          {"upgrade", "websocket"},
          {"sec-websocket-version", "13"},
          {"sec-websocket-key", "AAAAAAAAAAAAAAAAAAAAAA=="}};
}

}  // namespace volley::test

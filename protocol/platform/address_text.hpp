// Parses and formats IP addresses.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/link/address.hpp"

namespace volley::platform {

/// `192.0.2.1` or `2001:db8::1`. The port is left 0.
[[nodiscard]] std::optional<link::Address> parse_ip(std::string_view text);
/// `192.0.2.1:7777` or `[2001:db8::1]:7777`.
[[nodiscard]] std::optional<link::Address> parse_address(std::string_view text);
[[nodiscard]] std::string to_string(const link::Address& address);

[[nodiscard]] bool is_loopback(const link::Address& address);
[[nodiscard]] bool is_wildcard(const link::Address& address);

}  // namespace volley::platform

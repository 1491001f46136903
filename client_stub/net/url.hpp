// The address of a server's HTTP routes.
#pragma once

#include <optional>
#include <string>

namespace volley::client {

/// `http://host[:port][/prefix]`. The scheme may be left out.
struct Url {
  std::string host;  // Without the brackets of an IPv6 address.
  std::string port;
  std::string prefix;  // Empty, or a path without a trailing slash. Not percent-decoded.

  /// Returns `nullopt` for any other form, including https.
  [[nodiscard]] static std::optional<Url> parse(std::string_view text);
  [[nodiscard]] std::string authority() const;
};

}  // namespace volley::client

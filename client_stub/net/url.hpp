// The address of a server's HTTP routes.
#pragma once

#include <optional>
#include <string>

namespace volley::client {

/// `http://host[:port][/prefix]`. The scheme may be left out.
struct Url {
  std::string host;
  std::string port;
  std::string prefix;

  [[nodiscard]] static std::optional<Url> parse(std::string_view text);
  [[nodiscard]] std::string authority() const;
};

}  // namespace volley::client

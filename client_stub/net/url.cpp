#include "client_stub/net/url.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>

namespace volley::client {
namespace {

bool is_port(std::string_view text) {
  std::uint16_t port = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), port);
  return error == std::errc() && stop == std::to_address(text.end()) && port != 0;
}

}  // namespace

std::optional<Url> Url::parse(std::string_view text) {
  constexpr std::string_view scheme = "http://";
  if (text.starts_with(scheme)) text.remove_prefix(scheme.size());
  const auto is_visible = [](char letter) { return letter > ' ' && letter <= '~'; };
  if (text.find("://") != std::string_view::npos || !std::ranges::all_of(text, is_visible)) {
    return std::nullopt;
  }
  while (text.ends_with('/')) text.remove_suffix(1);

  std::string_view host = text.substr(0, text.find('/'));
  Url url{.port = "80", .prefix = std::string(text.substr(host.size()))};
  if (const std::size_t colon = host.rfind(':');
      colon != std::string_view::npos && !host.ends_with(']')) {
    url.port = host.substr(colon + 1);
    host = host.substr(0, colon);
  }
  const bool is_bracketed = host.starts_with('[') && host.ends_with(']');
  url.host = is_bracketed ? host.substr(1, host.size() - 2) : host;
  const bool is_host =
      url.host.find_first_of(is_bracketed ? "[]@?#" : ":[]@?#") == std::string::npos;
  if (url.host.empty() || !is_host || !is_port(url.port)) return std::nullopt;
  return url;
}

std::string Url::authority() const {
  return (host.find(':') != std::string::npos ? "[" + host + "]" : host) + ":" + port;
}

}  // namespace volley::client

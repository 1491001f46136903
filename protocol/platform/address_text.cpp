#include "protocol/platform/address_text.hpp"

#include <charconv>

#include "protocol/platform/endpoint.hpp"

namespace volley::platform {

std::optional<link::Address> parse_ip(std::string_view text) {
  boost::system::error_code error;
  const auto host = boost::asio::ip::make_address(std::string(text), error);
  if (error) return std::nullopt;
  return to_address({host, 0});
}

std::optional<link::Address> parse_address(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const std::string_view host = text.substr(0, colon);
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  auto address = parse_ip(bracketed ? host.substr(1, host.size() - 2) : host);
  if (!address || address->is_v6 != bracketed) return std::nullopt;

  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data() + colon + 1, end, address->port);
  if (error != std::errc() || stop != end) return std::nullopt;
  return address;
}

std::string to_string(const link::Address& address) {
  const std::string host = to_endpoint(address).address().to_string();
  return (address.is_v6 ? "[" + host + "]" : host) + ":" + std::to_string(address.port);
}

bool is_loopback(const link::Address& address) {
  return to_endpoint(address).address().is_loopback();
}

bool is_wildcard(const link::Address& address) { return address.ip == decltype(address.ip){}; }

}  // namespace volley::platform

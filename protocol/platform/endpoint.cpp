#include "protocol/platform/endpoint.hpp"

namespace volley::platform {

namespace ip = boost::asio::ip;

ip::udp::endpoint to_endpoint(const link::Address& address) {
  const auto& bytes = address.ip;
  if (address.is_v6) return {ip::address_v6(bytes), address.port};
  return {ip::address_v4({bytes[0], bytes[1], bytes[2], bytes[3]}), address.port};
}

link::Address to_address(const ip::udp::endpoint& endpoint) {
  const ip::address host = endpoint.address();
  if (host.is_v6()) return {.ip = host.to_v6().to_bytes(), .port = endpoint.port(), .is_v6 = true};
  const auto bytes = host.to_v4().to_bytes();
  return {.ip = {bytes[0], bytes[1], bytes[2], bytes[3]}, .port = endpoint.port()};
}

}  // namespace volley::platform

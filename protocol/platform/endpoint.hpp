// Converts between the link's addresses and Asio's.
#pragma once

#include <utility>

#include <boost/asio/ip/udp.hpp>

#include "protocol/link/address.hpp"

namespace volley::platform {

[[nodiscard]] boost::asio::ip::udp::endpoint to_endpoint(const link::Address& address);
[[nodiscard]] link::Address to_address(const boost::asio::ip::udp::endpoint& endpoint);

}  // namespace volley::platform

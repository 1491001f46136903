// Where clients reach a GameServer, as its status says.
#pragma once

#include <vector>

#include <boost/json/value.hpp>

#include "protocol/link/address.hpp"

namespace volley::agones {

/// Returns one address for each worker. Throws std::runtime_error if the GameServer has no IP
/// address or too few ports.
[[nodiscard]] std::vector<link::Address> public_addresses(const boost::json::value& game_server,
                                                          std::size_t workers);

/// Returns the node's port for the one named "web", or 0 if there is none.
[[nodiscard]] std::uint16_t public_web_port(const boost::json::value& game_server);

}  // namespace volley::agones

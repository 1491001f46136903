#include "server/agones/addresses.hpp"

#include <fmt/format.h>

#include "protocol/platform/address_text.hpp"
#include "server/agones/sidecar.hpp"

namespace volley::agones {
namespace {

boost::json::array list_at(const boost::json::value& value, std::string_view pointer) {
  boost::system::error_code missing;
  const boost::json::value* list = value.find_pointer(pointer, missing);
  return list != nullptr && list->is_array() ? list->get_array() : boost::json::array();
}

// Tokens need an IP address, and status.address may be a DNS name.
link::Address node_address(const boost::json::value& game_server) {
  const auto of_type = [&](std::string_view type) {
    for (const auto& entry : list_at(game_server, "/status/addresses")) {
      if (text_at(entry, "/type") == type) return text_at(entry, "/address");
    }
    return std::string();
  };
  const std::string preferred = text_at(game_server, "/status/address");
  for (const std::string& text : {of_type("ExternalIP"), preferred, of_type("InternalIP")}) {
    if (const auto address = platform::parse_ip(text)) return *address;
  }
  throw std::runtime_error(fmt::format(
      "Agones gives this node no IP address, only {:?}; set --public-address", preferred));
}

}  // namespace

std::vector<link::Address> public_addresses(const boost::json::value& game_server,
                                            std::size_t workers) {
  std::vector<link::Address> addresses;
  link::Address address = node_address(game_server);
  for (const auto& port : list_at(game_server, "/status/ports")) {
    const std::string name = text_at(port, "/name");
    address.port = static_cast<std::uint16_t>(number_at(port, "/port"));
    if (name.starts_with("game") || name == "default") addresses.push_back(address);
  }
  if (addresses.size() < workers) {
    throw std::runtime_error(fmt::format(
        "each of {} workers needs a port whose name starts with \"game\", and the GameServer has "
        "{}; add ports to the Fleet, or lower --workers",
        workers, addresses.size()));
  }
  addresses.resize(workers);
  return addresses;
}

std::uint16_t public_web_port(const boost::json::value& game_server) {
  for (const auto& port : list_at(game_server, "/status/ports")) {
    if (text_at(port, "/name") == "web")
      return static_cast<std::uint16_t>(number_at(port, "/port"));
  }
  return 0;
}

}  // namespace volley::agones

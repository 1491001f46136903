// volley-server's flags and environment variables.
#pragma once

#include <optional>
#include <string>

#include "protocol/link/address.hpp"

namespace volley::cli {

struct Options {
  std::string game = "skirmish";
  bool only_check = false;
  link::Address bind;
  std::uint16_t port = 7777;
  std::uint16_t http_port = 9777;
  std::optional<link::Address> public_address;
  std::string key_file;
  std::string api_key_file;
  bool open_join = false;
  std::size_t max_rooms = 0;
  std::size_t max_sessions = 0;
  std::optional<std::uint64_t> seed;
  std::string log_level = "info";
  std::string log_format = "text";
};

/// Nothing after --help or --version, which it prints. Throws shell::UsageError.
[[nodiscard]] std::optional<Options> parse_options(int argc, const char* const* argv);

}  // namespace volley::cli

// volley-server's subcommands, flags and environment variables.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "protocol/link/address.hpp"
#include "protocol/link/ticket.hpp"

namespace volley::cli {

struct Options {
  enum class Command : std::uint8_t {
    serve,
    check,
    test,
    simulate,
    start_game,
    replay,
    keygen,
    token
  };

  Command command = Command::serve;
  bool watch = false;
  bool open_join = false;
  bool no_session_metrics = false;
  std::string game = "skirmish";
  std::vector<std::string> offered_games;

  std::string record_folder;
  std::string results_folder;
  std::optional<std::string> report_url;
  std::string report_ca_file;
  link::Address bind;
  std::uint16_t port = 7777;
  std::uint16_t http_port = 9777;
  std::optional<std::uint16_t> web_port;
  std::string public_web_url;
  std::vector<std::string> allowed_origins;
  std::size_t workers = 1;
  /// Empty if none is given. Otherwise, for `serve`, one for each worker.
  std::vector<link::Address> public_addresses;
  std::string key_file;
  std::string api_key_file;

  std::size_t max_rooms = 0;
  std::size_t max_sessions = 0;
  int max_tick_load_percent = 0;
  std::uint32_t drain_timeout_seconds = 300;
  std::optional<std::uint64_t> seed;
  std::string log_level = "info";
  std::string log_format = "text";
  std::optional<std::uint16_t> agones_port;
  std::vector<std::string> warnings;  // For the log, once it is open.

  // For test.
  std::string junit_file;
  std::string only_tests;
  // For simulate.
  std::optional<int> bots;
  std::uint32_t seconds = 120;
  std::string settings;
  std::string profile;
  bool prints_json = false;

  std::string path;          // For new, replay and keygen.
  std::string picture_file;  // For check.
  bool lists_hits = false;   // For replay.
  link::Ticket ticket;       // For token.
};

/// Returns nullopt after printing --help or --version. Throws platform::UsageError.
[[nodiscard]] std::optional<Options> parse_options(int argc, const char* const* argv);

/// Returns the address that tokens name by default for a socket that is bound to this one.
[[nodiscard]] link::Address as_reached(const link::Address& bound);

}  // namespace volley::cli

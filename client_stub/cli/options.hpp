// volley-client's flags.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "client_stub/library/poor_network.hpp"
#include "client_stub/net/url.hpp"

namespace volley::client {

struct Options {
  enum class Command : std::uint8_t { bots, play, stats, health };
  enum class Style : std::uint8_t { wander, hunt };

  Command command = Command::bots;
  Url server;
  std::string room;
  std::optional<int> rooms;
  int bots = 1;
  Style style = Style::wander;
  link::Transport transport = link::Transport::udp;
  bool again = false;
  std::optional<double> seconds;
  bool json = false;
  bool watch = false;
  std::string api_key;
  Impairment impairment;

  // Only for the window.
  std::string name = "player";
  bool spectates = false;
  std::string font_file;
  std::string screenshot_file;

  /// Returns the room that a bot joins. An empty name lets the server choose.
  [[nodiscard]] std::string room_of_bot(int bot) const;
};

/// Returns `nullopt` after printing --help or --version. Throws platform::UsageError.
[[nodiscard]] std::optional<Options> parse_options(int argc, const char* const* argv);

}  // namespace volley::client

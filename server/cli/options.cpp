#include "server/cli/options.hpp"

#include "protocol/shell/address_text.hpp"
#include "protocol/shell/flags.hpp"
#include "server/host/lobby.hpp"

namespace volley::cli {
namespace {

constexpr std::uint64_t largest_limit = 1'000'000;

// --http-port is also VOLLEY_HTTP_PORT.
void add_environment_names(CLI::App& app) {
  for (CLI::Option* option : app.get_options()) {
    if (option == app.get_help_ptr() || option == app.get_version_ptr()) continue;
    std::string name = "VOLLEY_" + option->get_lnames().front();
    std::ranges::transform(name, name.begin(), [](char letter) {
      return letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
    });
    option->envname(name);
  }
}

link::Address parse_bind(const std::string& text) {
  const auto address = shell::parse_ip(text);
  if (!address) {
    throw shell::UsageError("--bind: cannot be \"" + text +
                            "\"; use an IP address without a port, such as 0.0.0.0");
  }
  return *address;
}

link::Address parse_public_address(const std::string& text) {
  const auto address = shell::parse_address(text);
  if (!address || address->port == 0 || shell::is_wildcard(*address)) {
    throw shell::UsageError("--public-address: cannot be \"" + text +
                            "\"; use the IP:PORT that clients reach, such as 203.0.113.5:7777");
  }
  return *address;
}

}  // namespace

std::optional<Options> parse_options(int argc, const char* const* argv) {
  const host::LobbyConfig usual;
  Options options{.max_rooms = usual.max_rooms, .max_sessions = usual.max_sessions};
  std::string bind = "127.0.0.1";
  std::string public_address;

  CLI::App app("An authoritative server for multiplayer 2D games full of bullets.",
               "volley-server");
  app.set_version_flag("--version", "volley-server " VOLLEY_VERSION);
  app.option_defaults()->always_capture_default()->take_last();
  app.add_option("--game", options.game, "A bundled game, or a folder with a game.toml")
      ->type_name("NAME|DIR");
  app.add_option("--bind", bind, "The address to listen on")->type_name("IP");
  app.add_option("--port", options.port, "The UDP port; 0 takes a free one")
      ->transform(shell::whole_number(0, UINT16_MAX));
  app.add_option("--http-port", options.http_port, "The HTTP port; 0 takes a free one")
      ->transform(shell::whole_number(0, UINT16_MAX));
  app.add_option("--public-address", public_address,
                 "The UDP address that clients reach, if it is not the one bound")
      ->type_name("IP:PORT");
  app.add_option("--key-file", options.key_file,
                 "The key for connect tokens, to share with a backend that mints them")
      ->type_name("FILE");
  app.add_option("--api-key-file", options.api_key_file, "The bearer key that joining needs")
      ->type_name("FILE");
  app.add_flag("--open-join", options.open_join, "Let anyone who reaches the HTTP port join");
  app.add_option("--max-rooms", options.max_rooms, "The most rooms at once")
      ->transform(shell::whole_number(1, largest_limit));
  app.add_option("--max-sessions", options.max_sessions, "The most players at once")
      ->transform(shell::whole_number(1, largest_limit));
  app.add_option("--seed", options.seed, "Seeds the rooms; random if left out")
      ->transform(shell::whole_number(0, UINT64_MAX));
  app.add_option("--log-level", options.log_level, "The least that is logged")
      ->check(CLI::IsMember({"debug", "info", "warn", "error", "off"}));
  app.add_option("--log-format", options.log_format, "How log lines are written")
      ->check(CLI::IsMember({"text", "json"}));
  add_environment_names(app);

  std::string game_to_check;
  CLI::App* check = app.add_subcommand("check", "Report the mistakes in a game, and exit");
  check->add_option("game", game_to_check, "A bundled game, or a folder with a game.toml")
      ->type_name("NAME|DIR")
      ->required();

  if (!shell::parse_flags(app, argc, argv)) return std::nullopt;
  options.only_check = check->parsed();
  if (options.only_check) options.game = game_to_check;
  options.bind = parse_bind(bind);
  if (!public_address.empty()) options.public_address = parse_public_address(public_address);
  return options;
}

}  // namespace volley::cli

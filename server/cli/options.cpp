#include "server/cli/options.hpp"

#include <fstream>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>

#include "protocol/platform/address_text.hpp"
#include "protocol/platform/flags.hpp"
#include "server/cli/cores.hpp"
#include "server/http/control.hpp"
#include "server/results/destination.hpp"

namespace volley::cli {
namespace {

constexpr std::uint64_t largest_limit = 1'000'000;
constexpr std::size_t max_workers = 256;

// For each Service in a pod's namespace, Kubernetes sets NAME_PORT to such an address.
bool is_service_link(const std::string& variable, std::string_view value) {
  return variable.ends_with("_PORT") &&
         (value.starts_with("tcp://") || value.starts_with("udp://") ||
          value.starts_with("sctp://"));
}

// --http-port is also VOLLEY_HTTP_PORT.
void add_environment_names(CLI::App& app, std::vector<std::string>& warnings) {
  for (CLI::Option* option : app.get_options()) {
    if (option == app.get_help_ptr() || option == app.get_version_ptr()) continue;
    std::string name = "VOLLEY_" + option->get_lnames().front();
    std::ranges::transform(name, name.begin(), [](char letter) {
      return letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
    });
    if (const char* value = std::getenv(name.c_str());
        value != nullptr && is_service_link(name, value)) {
      warnings.push_back(
          fmt::format("ignoring {}={:?}, which Kubernetes sets for a Service of that "
                      "name; enableServiceLinks: false stops it",
                      name, std::string_view(value)));
    } else {
      option->envname(name);
    }
  }
}

link::Address parse_bind(const std::string& text) {
  const auto address = platform::parse_ip(text);
  if (!address) {
    throw platform::UsageError("--bind: cannot be \"" + text +
                               "\"; use an IP address without a port, such as 0.0.0.0");
  }
  return *address;
}

link::Address parse_public_address(const std::string& text) {
  const auto address = platform::parse_address(text);
  if (!address || address->port == 0 || platform::is_wildcard(*address)) {
    throw platform::UsageError("--public-address: cannot be \"" + text +
                               "\"; use the IP:PORT that clients reach, such as 203.0.113.5:7777");
  }
  return *address;
}

std::uint64_t parse_whole(const std::string& what, std::string text, std::uint64_t most,
                          const std::string& alternative = "") {
  const std::string complaint = platform::whole_number(1, most)(text);
  if (!complaint.empty()) throw platform::UsageError(what + ": " + complaint + alternative);
  return std::stoull(text);
}

void check_ports_fit(const std::string& flag, std::uint16_t first, std::size_t workers) {
  if (first + workers - 1 <= UINT16_MAX) return;
  throw platform::UsageError(flag + ": " + std::to_string(workers) +
                             " workers need as many ports in a row; start from a lower one");
}

// One address stands for a row of ports, as --port does.
void give_each_worker_an_address(Options& options) {
  check_ports_fit("--port", options.port, options.workers);
  std::vector<link::Address>& addresses = options.public_addresses;
  if (addresses.size() == 1) {
    check_ports_fit("--public-address", addresses[0].port, options.workers);
    for (link::Address next = addresses[0]; addresses.size() < options.workers;) {
      ++next.port;
      addresses.push_back(next);
    }
  }
  if (!addresses.empty() && addresses.size() != options.workers) {
    throw platform::UsageError("--public-address: give it once, or once for each of " +
                               std::to_string(options.workers) + " workers");
  }
}

// Returns it as a browser writes it: in lower case, with no usual port and no slash.
std::string parse_origin(const std::string& text) {
  std::string origin = boost::to_lower_copy(text);
  if (origin.ends_with('/')) origin.pop_back();
  const std::size_t host = origin.find("://");
  if (host == std::string::npos || origin.ends_with("://") ||
      origin.find_first_of("/*?# ", host + 3) != std::string::npos) {
    throw platform::UsageError("--allow-origin: cannot be \"" + text +
                               "\"; use a scheme and a host, such as https://example.com, or leave "
                               "it out to allow any");
  }
  const bool has_usual_port = origin.ends_with(origin.starts_with("https:") ? ":443" : ":80");
  return origin.substr(0, has_usual_port ? origin.rfind(':') : origin.size());
}

void check_web_url(const std::string& url) {
  if (url.empty() || url.starts_with("ws://") || url.starts_with("wss://")) return;
  throw platform::UsageError("--public-web-url: cannot be \"" + url +
                             "\"; use ws:// or wss://, such as wss://play.example.com/ws");
}

void check_report_flags(const Options& options) {
  if (!options.report_url) return;
  if (const auto fault = results::fault_of_url(*options.report_url)) {
    throw platform::UsageError("--report-url: " + *fault +
                               "; use an address such as https://backend.example/reports");
  }
  if (options.results_folder.empty())
    throw platform::UsageError("--report-url: give --results DIR too, where reports wait for it");
  if (!options.report_ca_file.empty() && std::ifstream(options.report_ca_file).peek() == EOF)
    throw platform::UsageError("--report-ca-file: cannot read " + options.report_ca_file);
}

// The flags that need more parsing than CLI11 gives them.
struct Texts {
  std::string bind = "127.0.0.1";
  std::string workers = "1";
  std::vector<std::string> public_addresses;
  std::optional<std::string> game;  // A subcommand's.
};

void add_list(CLI::App& app, const std::string& flag, std::vector<std::string>& values,
              const std::string& type, const std::string& help) {
  app.add_option(flag, values, help)
      ->type_name(type)
      ->take_all()
      ->delimiter(',')
      ->allow_extra_args(false)
      ->default_str("");
}

void add_result_flags(CLI::App& app, Options& options) {
  app.add_option("--results", options.results_folder,
                 "Write each match's reports and result into this folder, as JSON")
      ->type_name("DIR");
  app.add_option("--report-url", options.report_url,
                 "Post them to this http:// or https:// address too, signed with the API key")
      ->type_name("URL");
  app.add_option("--report-ca-file", options.report_ca_file,
                 "Certificates to trust for that address, as PEM")
      ->type_name("FILE");
}

void add_network_flags(CLI::App& app, Options& options, Texts& texts) {
  app.add_option("--bind", texts.bind, "The address to listen on")->type_name("IP");
  app.add_option("--port", options.port, "The first worker's UDP port; 0 takes free ones")
      ->transform(platform::whole_number(0, UINT16_MAX));
  app.add_option("--http-port", options.http_port, "The HTTP port; 0 takes a free one")
      ->transform(platform::whole_number(0, UINT16_MAX));
  add_list(app, "--public-address", texts.public_addresses, "IP:PORT",
           "The UDP address that clients reach, if it is not the one bound; once, or per worker");
  app.add_option("--key-file", options.key_file,
                 "The key for connect tokens, to share with a backend that mints them")
      ->type_name("FILE");
  app.add_option("--api-key-file", options.api_key_file,
                 "The bearer key that joining and a backend's routes need")
      ->type_name("FILE");
  app.add_flag("--open-join", options.open_join, "Let anyone who reaches the HTTP port join");
}

void add_web_flags(CLI::App& app, Options& options) {
  CLI::Option* port =
      app.add_option("--web-port", options.web_port,
                     "A port for browsers, with the page and WebSockets; 0 takes a free one")
          ->transform(platform::whole_number(0, UINT16_MAX));
  app.add_option("--public-web-url", options.public_web_url,
                 "Where browsers connect, behind a proxy: wss://play.example.com/ws")
      ->type_name("URL")
      ->needs(port);
  add_list(app, "--allow-origin", options.allowed_origins, "ORIGIN",
           "A site whose pages may use the web port; may be repeated. Without it, any may");
  app.get_option("--allow-origin")->needs(port);
}

void add_hosting_flags(CLI::App& app, Options& options, Texts& texts) {
  app.add_option("--workers", texts.workers, "Threads that run rooms, each with a UDP port")
      ->type_name("N|auto");
  app.add_option("--max-rooms", options.max_rooms, "The most rooms at once")
      ->transform(platform::whole_number(1, largest_limit));
  app.add_option("--max-sessions", options.max_sessions, "The most players and spectators at once")
      ->transform(platform::whole_number(1, largest_limit));
  app.add_option("--max-tick-load", options.max_tick_load_percent,
                 "Take no joins while ticks end later than this share of their period; 0 is off")
      ->type_name("PERCENT")
      ->transform(platform::whole_number(0, 100));
  app.add_option("--drain-timeout", options.drain_timeout_seconds,
                 "How long matches may go on after SIGTERM")
      ->type_name("SECONDS")
      ->transform(platform::whole_number(0, http::max_drain_timeout.count()));
  app.add_flag("--no-session-metrics", options.no_session_metrics,
               "Leave the series of each session out of /metrics");
  app.add_option("--log-level", options.log_level, "The least that is logged")
      ->check(CLI::IsMember({"debug", "info", "warn", "error", "off"}));
  app.add_option("--log-format", options.log_format, "How log lines are written")
      ->check(CLI::IsMember({"text", "json"}));
}

void add_offline_flags(CLI::App& test, CLI::App& simulate, Options& options) {
  constexpr std::uint64_t max_seconds = 24 * 3600;
  test.add_option("--only", options.only_tests,
                  "Run only those with this in their name or their file's")
      ->type_name("TEXT");
  test.add_option("--junit", options.junit_file, "Write the outcome as JUnit XML")
      ->type_name("FILE");
  test.add_option("--record", options.record_folder,
                  "Where the replays of failures go; a new temporary folder if left out")
      ->type_name("DIR");
  simulate
      .add_option("--bots", options.bots, "How many play; as many as the game seats if left out")
      ->transform(platform::whole_number(1, max_seats));
  simulate.add_option("--seconds", options.seconds, "How long, in the game's time")
      ->transform(platform::whole_number(1, max_seconds));
  simulate.add_option("--seed", options.seed, "Of the first match; 1 if left out")
      ->transform(platform::whole_number(0, UINT64_MAX));
  simulate.add_option("--settings", options.settings, "What the rules get as game.settings")
      ->type_name("JSON");
  simulate.add_option("--profile", options.profile, "What the rules get as each player.profile")
      ->type_name("JSON");
  simulate
      .add_option("--record", options.record_folder,
                  "Write a replay of each match into this folder")
      ->type_name("DIR");
  simulate.add_flag("--json", options.prints_json, "Print one JSON object");
}

void add_subcommands(CLI::App& app, Options& options, Texts& texts) {
  const auto add = [&](Options::Command command, const std::string& name, const std::string& help) {
    return app.add_subcommand(name, help)->callback([&options, command] {
      options.command = command;
    });
  };
  app.require_subcommand(0, 1);
  CLI::App* check =
      add(Options::Command::check, "check", "Report the mistakes in a game, and exit");
  check
      ->add_option("--picture", options.picture_file,
                   "Draw the walls, spawn points and entities of each level")
      ->type_name("FILE.svg");
  CLI::App* test = add(Options::Command::test, "test", "Run a game's tests/*.lua");
  CLI::App* simulate = add(Options::Command::simulate, "simulate",
                           "Play a game with bots at full speed, and say what its pools need");
  add_offline_flags(*test, *simulate, options);
  for (CLI::App* command : {check, test, simulate}) {
    command->add_option("game", texts.game, "A bundled game, or a folder with a game.toml")
        ->type_name("NAME|DIR")
        ->required();
  }
  add(Options::Command::start_game, "new", "Write a small game to start from")
      ->add_option("folder", options.path, "A new or empty folder")
      ->type_name("DIR")
      ->required();
  CLI::App* replay =
      add(Options::Command::replay, "replay", "Run a recorded match again, and confirm it");
  replay->add_option("file", options.path, "From --record")->type_name("FILE")->required();
  replay->add_flag("--list", options.lists_hits, "List its hits and deaths too");
  add(Options::Command::keygen, "keygen", "Make a key for --key-file or --api-key-file")
      ->add_option("file", options.path, "A new file to put it in, rather than print it")
      ->type_name("FILE");

  CLI::App* token = add(Options::Command::token, "token",
                        "Mint a connect token from --key-file, for --public-address");
  token->fallthrough();
  const auto is_label = [](const std::string& text) {
    return link::is_label(text) ? "" : "use at most 64 bytes, with no control characters";
  };
  const auto is_room = [](const std::string& text) {
    return text.empty() || !link::is_addressable(text) ? "cannot be empty, . or .." : "";
  };
  link::Ticket& ticket = options.ticket;
  token->add_option("--room", ticket.room, "The room")->required()->check(is_label)->check(is_room);
  token->add_option("--name", ticket.name, "Shown to other players")
      ->transform([](const std::string& name) { return std::string(link::shortened_name(name)); })
      ->check(is_label);
  token->add_option("--player", ticket.player, "A private id; random if left out")->check(is_label);
  token->add_flag("--spectator", ticket.is_spectator, "To watch the room, and not to play");
}

}  // namespace

std::optional<Options> parse_options(int argc, const char* const* argv) {
  const host::WorkerConfig defaults;
  Options options{.max_rooms = defaults.lobby.max_rooms,
                  .max_sessions = defaults.lobby.max_sessions,
                  .max_tick_load_percent = defaults.max_tick_load_percent};
  Texts texts;

  CLI::App app("An authoritative server for multiplayer 2D games full of bullets.",
               "volley-server");
  app.set_version_flag("--version", "volley-server " VOLLEY_VERSION);
  app.option_defaults()->always_capture_default()->take_last();
  app.add_option("--game", options.game, "A bundled game, or a folder with a game.toml")
      ->type_name("NAME|DIR");
  add_list(app, "--offer-game", options.offered_games, "DIR",
           "Another game that a backend may name for a room; may be repeated");
  app.add_flag("--watch", options.watch,
               "Reload a game when its files change, and restart its matches");
  app.add_option("--record", options.record_folder, "Write a replay of each match into this folder")
      ->type_name("DIR");
  app.add_option("--seed", options.seed, "Seeds the rooms; random if left out")
      ->transform(platform::whole_number(0, UINT64_MAX));
  add_result_flags(app, options);
  add_network_flags(app, options, texts);
  add_web_flags(app, options);
  add_hosting_flags(app, options, texts);
  add_environment_names(app, options.warnings);
  add_subcommands(app, options, texts);

  if (!platform::parse_flags(app, argc, argv)) return std::nullopt;
  if (texts.game) options.game = *texts.game;
  options.bind = parse_bind(texts.bind);
  for (const std::string& text : texts.public_addresses) {
    options.public_addresses.push_back(parse_public_address(text));
  }
  if (options.command != Options::Command::serve) return options;

  options.workers = texts.workers == "auto"
                        ? std::min(usable_cores(cpu_quota()), max_workers)
                        : parse_whole("--workers", texts.workers, max_workers, ", or auto");
  give_each_worker_an_address(options);
  check_web_url(options.public_web_url);
  check_report_flags(options);
  for (std::string& origin : options.allowed_origins) origin = parse_origin(origin);
  constexpr const char* agones_variable = "AGONES_SDK_HTTP_PORT";
  if (const char* port = std::getenv(agones_variable); port != nullptr && *port != '\0') {
    options.agones_port =
        static_cast<std::uint16_t>(parse_whole(agones_variable, port, UINT16_MAX));
  }
  return options;
}

link::Address as_reached(const link::Address& bound) {
  if (platform::is_wildcard(bound)) return {.ip = {127, 0, 0, 1}, .port = bound.port};
  return bound;
}

}  // namespace volley::cli

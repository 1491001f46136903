#include "client_stub/cli/options.hpp"

#include "protocol/link/ticket.hpp"
#include "protocol/platform/flags.hpp"
#include "protocol/platform/secret_file.hpp"

namespace volley::client {
namespace {

constexpr int max_bots = 1000;
constexpr int max_latency_ms = 4000;
constexpr int max_jitter_ms = 1000;
constexpr double max_seconds = 1e8;

bool is_sensible(double seconds) { return seconds > 0 && seconds <= max_seconds; }

bool is_percentage(double value) { return value >= 0 && value <= 100; }

void check_label(const std::string& flag, std::string_view text) {
  if (link::is_label(text)) return;
  throw platform::UsageError(flag + ": use at most " + std::to_string(link::max_label_bytes) +
                             " bytes of text without control characters");
}

void check_values(const Options& options) {
  if (options.seconds && !is_sensible(*options.seconds)) {
    throw platform::UsageError(
        "--seconds: use a number above 0, or leave it out to play until Ctrl-C");
  }
  check_label("--room", options.room_of_bot(options.rooms.value_or(1) - 1));
  if (options.spectates && options.room.empty())
    throw platform::UsageError("--spectate: name the room to watch with --room");
  check_label("--name", link::shortened_name(options.name));
}

const CLI::App* add_play(CLI::App& app, Options& options) {
  CLI::App* play = app.add_subcommand("play", "Play in a window, with keys and mouse or a gamepad");
  play->footer(
      "It also takes --server, --room, --seconds, --api-key-file, --latency, --jitter and --loss.");
  play->add_option("--name", options.name, "What other players see")
      ->type_name("NAME")
      ->capture_default_str();
  play->add_flag("--spectate", options.spectates, "Watch --room, and take no seat in it");
  play->add_option("--font", options.font_file, "A TrueType font; without it, one of the system's")
      ->type_name("FILE");
  play->add_option("--screenshot", options.screenshot_file, "Save the last frame as a BMP")
      ->type_name("FILE");
  return play;
}

void refuse_bots_flags(const CLI::App& app) {
  for (const std::string flag :
       {"--rooms", "--bots", "--style", "--transport", "--again", "--json", "--watch"}) {
    if (app.count(flag) > 0)
      throw platform::UsageError(flag + ": is for bots; run them in another volley-client");
  }
}

}  // namespace

std::string Options::room_of_bot(int bot) const {
  if (!rooms || (*rooms == 1 && !room.empty())) return room;
  return (room.empty() ? "room" : room) + "-" + std::to_string(bot % *rooms + 1);
}

std::optional<Options> parse_options(int argc, const char* const* argv) {
  Options options;
  std::string server = "http://127.0.0.1:9777";
  std::string api_key_file;
  std::string style = "wander";
  std::string transport = "udp";
  int latency_ms = 0;
  int jitter_ms = 0;
  double loss_percent = 0;

  CLI::App app("Plays on a Volley server with bots, or in a window.", "volley-client");
  app.set_version_flag("--version", "volley-client " VOLLEY_VERSION);
  app.option_defaults()->take_last();
  app.add_option("--server", server, "The server's HTTP address")
      ->type_name("URL")
      ->capture_default_str();
  app.add_option("--room", options.room, "The room to join; without it the server chooses")
      ->type_name("NAME");
  app.add_option("--rooms", options.rooms, "Spread the bots over rooms NAME-1 to NAME-N")
      ->type_name("N")
      ->transform(platform::whole_number(1, max_bots));
  app.add_option("--bots", options.bots, "How many bots, up to 1000")
      ->type_name("N")
      ->capture_default_str()
      ->transform(platform::whole_number(1, max_bots));
  app.add_option("--style", style, "Bots that wander and spray, or that aim, dodge and collect")
      ->type_name("wander|hunt")
      ->capture_default_str();
  app.add_option("--transport", transport,
                 "What carries the bots' datagrams; ws needs a --web-port")
      ->type_name("udp|ws")
      ->capture_default_str();
  app.add_flag("--again", options.again, "When a match ends, the bots join a new one");
  app.add_option("--seconds", options.seconds, "How long to play; without it, until Ctrl-C")
      ->type_name("S");
  app.add_option("--api-key-file", api_key_file, "The key that the server needs for joining")
      ->type_name("FILE");
  app.add_option("--latency", latency_ms, "Add this much to the round trip of the game's datagrams")
      ->type_name("MS")
      ->transform(platform::whole_number(0, max_latency_ms));
  app.add_option("--jitter", jitter_ms, "Delay each datagram by up to this much more, each way")
      ->type_name("MS")
      ->transform(platform::whole_number(0, max_jitter_ms));
  app.add_option("--loss", loss_percent, "Lose this share of the datagrams, each way")
      ->type_name("PERCENT");
  CLI::Option* json = app.add_flag("--json", options.json, "Print the summary as one JSON object");
  app.add_flag("--watch", options.watch, "Show the first bot's room and its pools, live")
      ->excludes(json);

  app.fallthrough()->require_subcommand(0, 1);
  const CLI::App* play = add_play(app, options);
  const CLI::App* stats = app.add_subcommand("stats", "Print every room's pools, and exit");
  const CLI::App* health = app.add_subcommand("health", "Exit with 0 if the server is healthy");

  if (!platform::parse_flags(app, argc, argv)) return std::nullopt;
  if (play->parsed()) {
    options.command = Options::Command::play;
    refuse_bots_flags(app);
  }
  if (stats->parsed()) options.command = Options::Command::stats;
  if (health->parsed()) options.command = Options::Command::health;
  if (style != "wander" && style != "hunt")
    throw platform::UsageError("--style: cannot be \"" + style + "\"; use wander or hunt");
  if (style == "hunt") options.style = Options::Style::hunt;
  if (transport != "udp" && transport != "ws")
    throw platform::UsageError("--transport: cannot be \"" + transport + "\"; use udp or ws");
  if (transport == "ws") options.transport = link::Transport::websocket;
  const auto url = Url::parse(server);
  if (!url) {
    throw platform::UsageError("--server: cannot be \"" + server +
                               "\"; use plain http://HOST:PORT, such as http://127.0.0.1:9777");
  }
  options.server = *url;
  if (!is_percentage(loss_percent))
    throw platform::UsageError("--loss: use a number from 0 to 100");
  options.impairment = {std::chrono::milliseconds(latency_ms), std::chrono::milliseconds(jitter_ms),
                        loss_percent / 100};
  check_values(options);
  if (!api_key_file.empty()) options.api_key = platform::read_api_key(api_key_file);
  return options;
}

}  // namespace volley::client

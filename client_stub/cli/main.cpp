// volley-client's entry point: parses the flags and runs the chosen command.
#include <iostream>

#include "client_stub/cli/bots.hpp"
#include "client_stub/cli/pool_table.hpp"
#include "client_stub/net/http_client.hpp"
#include "client_stub/window/window.hpp"
#include "protocol/platform/process.hpp"

namespace volley::client {
namespace {

std::string get(const Url& server, const std::string& path) {
  const HttpResult result = HttpClient(server).fetch({.path = path});
  if (!result.ok()) throw std::runtime_error(describe_failure(result));
  return result.body;
}

void play([[maybe_unused]] const Options& options) {
#ifdef VOLLEY_HAS_WINDOW
  using Seconds = std::chrono::duration<double>;
  std::cout << window::play({.url = options.server.authority() + options.server.prefix,
                             .room = options.room,
                             .name = options.name,
                             .api_key = options.api_key,
                             .spectates = options.spectates,
                             .latency_seconds = Seconds(options.impairment.latency).count(),
                             .jitter_seconds = Seconds(options.impairment.jitter).count(),
                             .loss = options.impairment.loss,
                             .seconds = options.seconds,
                             .font_file = options.font_file,
                             .screenshot_file = options.screenshot_file});
#else
  throw platform::UsageError(
      "play: this build has no window; install SDL2 and SDL2_ttf and build again, as ./dev play "
      "does");
#endif
}

int client_main(int argc, char** argv) {
  const auto options = parse_options(argc, argv);
  if (!options) return 0;

  switch (options->command) {
    case Options::Command::bots: return run_bots(*options) ? 0 : platform::exit_failed;
    case Options::Command::play: play(*options); break;
    case Options::Command::stats:
      std::cout << pool_table(get(options->server, "/v1/stats"), options->room);
      break;
    case Options::Command::health:
      get(options->server, "/healthz");
      std::cout << "healthy\n";
      break;
  }
  return 0;
}

}  // namespace
}  // namespace volley::client

int main(int argc, char** argv) {
  return volley::platform::run_program("volley-client", volley::client::client_main, argc, argv);
}

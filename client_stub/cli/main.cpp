// volley-client.
#include <iostream>

#include "client_stub/cli/play.hpp"
#include "client_stub/cli/pool_table.hpp"
#include "client_stub/net/http_client.hpp"
#include "protocol/shell/process.hpp"

namespace volley::client {
namespace {

std::string get(const Url& server, const std::string& path) {
  const HttpResult result = HttpClient(server).fetch({.path = path});
  if (!result.ok()) throw std::runtime_error(describe_failure(result));
  return result.body;
}

int client_main(int argc, char** argv) {
  const auto options = parse_options(argc, argv);
  if (!options) return 0;

  switch (options->command) {
    case Options::Command::play: return play(*options) ? 0 : shell::exit_failed;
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
  return volley::shell::run_program("volley-client", volley::client::client_main, argc, argv);
}

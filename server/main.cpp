// volley-server.
#include <iostream>

#include "protocol/shell/process.hpp"
#include "server/cli/check.hpp"
#include "server/cli/games.hpp"
#include "server/cli/keys.hpp"
#include "server/cli/serve.hpp"
#include "server/content/problems.hpp"

namespace volley {
namespace {

void check(const std::string& name) {
  std::vector<std::string> notes;
  const sim::Game game = cli::find_game(name, &notes);
  for (const std::string& note : notes) std::cout << note << '\n';
  std::cout << cli::describe(game);
}

int server_main(int argc, char** argv) try {
  const auto options = cli::parse_options(argc, argv);
  if (!options) return 0;

  using Command = cli::Options::Command;
  switch (options->command) {
    case Command::serve: cli::serve(*options, cli::load_catalog(*options)); break;
    case Command::check: check(options->game); break;
    case Command::keygen: cli::make_key(options->new_key_file); break;
    case Command::token: cli::make_token(*options); break;
  }
  return 0;
} catch (const content::BadGame& mistakes) {
  // Each line starts with its file and line, which editors can jump to.
  std::cerr << mistakes.what() << '\n';
  return shell::exit_bad_usage;
}

}  // namespace
}  // namespace volley

int main(int argc, char** argv) {
  return volley::shell::run_program("volley-server", volley::server_main, argc, argv);
}

// volley-server.
#include <filesystem>
#include <iostream>

#include "protocol/shell/process.hpp"
#include "server/cli/check.hpp"
#include "server/cli/serve.hpp"
#include "server/content/game_folder.hpp"
#include "server/content/problems.hpp"

namespace volley {
namespace {

std::filesystem::path bundled_games() {
  std::error_code no_proc;
  const auto program = std::filesystem::read_symlink("/proc/self/exe", no_proc);
  return program.parent_path().parent_path() / "share/volley/games";
}

int server_main(int argc, char** argv) {
  const auto options = cli::parse_options(argc, argv);
  if (!options) return 0;

  sim::Game game;
  std::vector<std::string> notes;
  try {
    game = content::load_game(options->game, bundled_games(), &notes);
  } catch (const content::BadGame& mistakes) {
    // Each line starts with its file and line, which editors can jump to.
    std::cerr << mistakes.what() << '\n';
    return shell::exit_bad_usage;
  }

  if (options->only_check) {
    for (const std::string& note : notes) std::cout << note << '\n';
    std::cout << cli::describe(game);
  } else {
    cli::serve(*options, game);
  }
  return 0;
}

}  // namespace
}  // namespace volley

int main(int argc, char** argv) {
  return volley::shell::run_program("volley-server", volley::server_main, argc, argv);
}

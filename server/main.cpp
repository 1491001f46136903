// volley-server.
#include <iostream>

#include "protocol/platform/process.hpp"
#include "server/cli/allocator.hpp"
#include "server/cli/check.hpp"
#include "server/cli/games.hpp"
#include "server/cli/keys.hpp"
#include "server/cli/level_picture.hpp"
#include "server/cli/offline.hpp"
#include "server/cli/serve.hpp"
#include "server/cli/starter.hpp"
#include "server/content/problems.hpp"
#include "server/replay/playback.hpp"
#include "server/replay/records.hpp"

namespace volley {
namespace {

void check(const cli::Options& options) {
  std::vector<std::string> notes;
  const content::Game game = cli::find_game(options.game, &notes);
  for (const std::string& note : notes) std::cout << note << '\n';
  std::cout << cli::describe(game);
  if (!options.picture_file.empty()) cli::write_picture(game, options.picture_file);
}

int run_replay(const cli::Options& options) try {
  const replay::Verdict verdict = replay::play_back(options.path, options.lists_hits, std::cout);
  const bool is_all_that_can_be = verdict == replay::Verdict::other_version && options.lists_hits;
  return verdict == replay::Verdict::confirmed || is_all_that_can_be ? 0 : platform::exit_failed;
} catch (const replay::BadReplay& bad) {
  throw platform::UsageError(bad.what());
}

int server_main(int argc, char** argv) try {
  const auto options = cli::parse_options(argc, argv);
  if (!options) return 0;
  cli::keep_large_blocks_out_of_the_heap();

  using Command = cli::Options::Command;
  switch (options->command) {
    case Command::serve: return cli::serve(*options, cli::load_catalog(*options));
    case Command::check: check(*options); break;
    case Command::test: return cli::test_game(*options);
    case Command::simulate: return cli::simulate_game(*options);
    case Command::start_game: cli::write_starter(options->path); break;
    case Command::replay: return run_replay(*options);
    case Command::keygen: cli::make_key(options->path); break;
    case Command::token: cli::make_token(*options); break;
  }
  return 0;
} catch (const content::BadGame& mistakes) {
  // Each line starts with its file and line, which editors can jump to.
  std::cerr << mistakes.what() << '\n';
  return platform::exit_bad_usage;
}

}  // namespace
}  // namespace volley

int main(int argc, char** argv) {
  return volley::platform::run_program("volley-server", volley::server_main, argc, argv);
}

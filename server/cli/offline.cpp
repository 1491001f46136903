#include "server/cli/offline.hpp"

#include <fstream>
#include <iostream>
#include <set>

#include <boost/json/parse.hpp>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "protocol/platform/process.hpp"
#include "server/cli/games.hpp"
#include "server/cli/output_folder.hpp"
#include "server/offline/simulation_report.hpp"
#include "server/offline/test_report.hpp"

namespace volley::cli {
namespace {

// Prints each warning once, on standard error.
class Warnings {
 public:
  void print(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
      if (printed_.insert(warning).second) std::cerr << warning << '\n';
    }
  }

 private:
  std::set<std::string> printed_;
};

// These commands have their own reports of what a room would log.
void silence_rooms() { spdlog::set_level(spdlog::level::off); }

std::filesystem::path new_temporary_folder() {
  std::string name = std::filesystem::temp_directory_path() / "volley-tests-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), name);
  return name;
}

void check_object(const std::string& flag, const std::string& json) {
  boost::json::error_code not_json;
  if (json.empty() || boost::json::parse(json, not_json).is_object()) return;
  throw platform::UsageError(flag + R"(: give a JSON object, such as '{"goal": 5}')");
}

}  // namespace

int test_game(const Options& options) {
  silence_rooms();
  const auto game = std::make_shared<const content::Game>(
      find_game(options.game, nullptr, {.is_for_tests = true}));
  std::filesystem::path replays = output_folder("--record", options.record_folder);
  Warnings warnings;
  warnings.print(game->warnings);
  std::size_t failures = 0;
  const auto outcomes = offline::run_tests(
      game,
      {.only = options.only_tests,
       .replay_folder =
           [&replays] { return replays.empty() ? replays = new_temporary_folder() : replays; },
       .on_outcome =
           [&](const offline::TestOutcome& outcome) {
             warnings.print(outcome.warnings);
             failures += outcome.failure ? 1 : 0;
             std::cout << as_text(outcome) << std::flush;
           }});
  if (outcomes.empty()) {
    const auto folder = std::filesystem::path(game->files->main).parent_path() / "tests";
    throw platform::UsageError(
        options.only_tests.empty()
            ? folder.string() +
                  R"(: there are no tests; add a .lua file there, with test("what it shows", function() ... end))"
            : "--only: no test has \"" + options.only_tests + "\" in its name or its file's");
  }
  std::cout << outcomes.size() - failures << " passed, " << failures << " failed\n";
  if (!options.junit_file.empty() &&
      !(std::ofstream(options.junit_file) << as_junit(game->name, outcomes) << std::flush))
    throw std::system_error(errno, std::generic_category(), "--junit " + options.junit_file);
  return failures == 0 ? 0 : platform::exit_failed;
}

int simulate_game(const Options& options) {
  silence_rooms();
  const auto game = std::make_shared<const content::Game>(find_game(options.game));
  check_object("--settings", options.settings);
  check_object("--profile", options.profile);
  if (options.bots > game->max_players)
    throw platform::UsageError(fmt::format("--bots: {} has room.max_players = {}; give no more",
                                           game->name, game->max_players));
  Warnings warnings;
  warnings.print(game->warnings);

  offline::SimulationOptions wanted{
      .bots = options.bots.value_or(game->max_players),
      .seconds = options.seconds,
      .seed = options.seed.value_or(1),
      .settings = options.settings,
      .player_profile = options.profile,
      .storage = {.replays = output_folder("--record", options.record_folder)}};
  std::optional<replay::DiskWriter> writer;
  if (!wanted.storage.replays.empty()) wanted.storage.disk_writer = &writer.emplace();
  const bool shows_progress = isatty(STDERR_FILENO) != 0;
  if (shows_progress) {
    wanted.on_progress = [&options](int run, std::uint32_t seconds) {
      std::cerr << fmt::format("\r\033[K{} of {} seconds{}", seconds, options.seconds,
                               run > 1 ? ", again with the advice" : "");
    };
  }
  const offline::Simulation simulation = offline::simulate(game, wanted);
  if (shows_progress) std::cerr << "\r\033[K";

  warnings.print(simulation.run.warnings);
  if (options.prints_json) std::cout << as_json(*game, wanted, simulation);
  if (simulation.run.failure)
    throw std::runtime_error(describe_failure(*game, wanted, simulation.run));
  if (!options.prints_json) std::cout << as_text(*game, wanted, simulation);
  return 0;
}

}  // namespace volley::cli

// `volley-server test`: runs each test of a game in a room of its own.
#pragma once

#include <filesystem>
#include <functional>

#include "server/content/game.hpp"

namespace volley::offline {

struct TestOutcome {
  std::string file;
  std::string name;
  std::string place;                   // Where it is declared.
  std::optional<std::string> failure;  // With file, line and traceback.
  std::vector<std::string> printed;    // The last lines.
  std::vector<std::string> warnings;
  std::filesystem::path replay;  // Of a failure. Empty if it could not be written.
  std::chrono::duration<double> real_time{};
};

struct TestOptions {
  std::string only;  // Runs only the tests that have this in their name or their file's.
  /// Gives the folder for replays. It is called only if a test fails.
  std::function<std::filesystem::path()> replay_folder;
  std::function<void(const TestOutcome&)> on_outcome;
};

/// The game must have been read for tests. A file that does not load counts as one failed test.
[[nodiscard]] std::vector<TestOutcome> run_tests(const std::shared_ptr<const content::Game>& game,
                                                 const TestOptions& options);

}  // namespace volley::offline

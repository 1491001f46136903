#include "server/offline/test_run.hpp"

#include "server/offline/local_room.hpp"
#include "server/script/traceback.hpp"

namespace volley::offline {
namespace {

constexpr std::size_t max_lines_kept = 50;

bool is_test_file(const std::string& file) {
  return std::filesystem::path(file).parent_path() == "tests";
}

// The runtime ends a test that has played for too long.
TestOutcome play_test(host::RoomSetup setup, const script::TestCase& test) {
  TestOutcome outcome{
      .file = script::printable(setup.harness.test_file), .name = test.name, .place = test.place};
  setup.after_step = [&printed = outcome.printed](const script::Match& match) {
    for (const std::string& line : match.output().printed) {
      if (printed.size() == max_lines_kept) printed.erase(printed.begin());
      printed.push_back(script::printable(line));
    }
  };
  const auto began = std::chrono::steady_clock::now();
  LocalRoom local(std::string(link::shortened_name(test.name)), std::move(setup));
  host::Room& room = local.room;
  const script::RulesOutput& output = room.match().output();
  while (!output.has_passed_test && !room.is_over()) {
    local.tick();
    if (output.requests.closes) room.close(fb::Farewell::RoomClosed);
  }
  outcome.failure = output.failure;
  outcome.warnings = output.warnings;
  outcome.replay = room.replay_file();
  outcome.real_time = std::chrono::steady_clock::now() - began;
  return outcome;
}

// A match plays the same every time, so only a test that has failed is played again, for its
// replay.
TestOutcome run_test(host::RoomSetup setup, const script::TestCase& test,
                     const TestOptions& options) {
  TestOutcome outcome = play_test(setup, test);
  if (!outcome.failure) return outcome;
  {
    replay::DiskWriter writer;
    setup.storage = {.disk_writer = &writer, .replays = options.replay_folder()};
    outcome.replay = play_test(std::move(setup), test).replay;
  }
  if (std::error_code absent; !exists(outcome.replay, absent)) outcome.replay.clear();
  return outcome;
}

}  // namespace

std::vector<TestOutcome> run_tests(const std::shared_ptr<const content::Game>& game,
                                   const TestOptions& options) {
  std::vector<TestOutcome> outcomes;
  const auto add = [&](TestOutcome outcome) {
    options.on_outcome(outcomes.emplace_back(std::move(outcome)));
  };
  for (const auto& [file, text] : game->scripts->sources) {
    if (!is_test_file(file)) continue;
    const script::RulesOutput listing = script::Match(game, 0, {}, {.test_file = file}).output();
    if (listing.failure) {
      const std::string name = script::printable(file);
      add({.file = name,
           .name = "the file loads",
           .place = name + ":1",
           .failure = listing.failure});
      continue;
    }
    for (std::uint32_t index = 0; index < listing.tests.size(); ++index) {
      const script::TestCase& test = listing.tests[index];
      if (test.name.find(options.only) == std::string::npos &&
          file.find(options.only) == std::string::npos)
        continue;
      add(run_test(
          {.game = game, .seed = test.seed, .settings = test.settings, .harness = {file, index}},
          test, options));
    }
  }
  return outcomes;
}

}  // namespace volley::offline

// `volley-server simulate`: plays a game with hunting bots at full speed, and measures it.
#pragma once

#include <functional>

#include "server/offline/pool_survey.hpp"
#include "server/replay/recorder.hpp"

namespace volley::offline {

struct SimulationOptions {
  int bots = 1;  // At least 1, and at most the game's `max_players`.
  std::uint32_t seconds = 120;
  std::uint64_t seed = 1;
  std::string settings;        // JSON, or empty.
  std::string player_profile;  // For each player: JSON, or empty.
  replay::Storage storage;     // For the first run's matches.
  /// Called for each second of play, with the run's number from 1.
  std::function<void(int run, std::uint32_t seconds)> on_progress;
};

/// One pass over the seconds that were asked for. When a match ends, the next starts.
struct Run {
  std::uint64_t ticks = 0;
  std::chrono::duration<double> real_time{};
  std::size_t matches = 0;
  std::vector<std::string> results;    // JSON.
  std::optional<std::string> failure;  // It has cut the run short.
  std::vector<std::string> warnings;

  std::vector<PoolFinding> pools;
  content::Settings changes;

  std::vector<std::uint32_t> tick_nanoseconds;  // Of each step, with its scripts.
  script::Profile profile;
  std::vector<std::uint32_t> client_bytes;  // In each second.
  std::uint64_t deferred_records = 0;
};

struct Simulation {
  Run run;  // Of the game as it is.
  content::Settings advice;
  /// The pools that a run with the advice still found unhealthy. No key helps those.
  std::vector<PoolFinding> left_unhealthy;
  std::optional<std::string> failure_with_advice;
};

/// A raised cap changes the match, and so the demand. So the game is played again with the advice,
/// until that holds. Throws content::BadGame.
[[nodiscard]] Simulation simulate(const std::shared_ptr<const content::Game>& game,
                                  const SimulationOptions& options);

}  // namespace volley::offline

// A loaded game: the definitions that the simulation runs, and what the other layers need besides.
#pragma once

#include "server/content/network_settings.hpp"
#include "server/content/sources.hpp"
#include "server/sim/definitions/game.hpp"

namespace volley::content {

/// The highest cap of a pool that is not one kind's.
constexpr double max_pool_size = 1'000'000;

/// Its base is the first level. Rooms share one, read-only.
struct Game : sim::Game {
  /// Each is the whole game again, with another arena and other waves.
  std::vector<sim::Game> later_levels;
  NetworkSettings network;
  /// Null in a game that names no script.
  std::shared_ptr<const Scripts> scripts;
  std::shared_ptr<const SourceFiles> files;
  std::vector<std::string> warnings;  // Each with its file and line.
};

}  // namespace volley::content

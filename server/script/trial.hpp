// Tries a game's scripts for a few ticks, as it is loaded.
#pragma once

#include "server/content/game.hpp"

namespace volley::script {

struct Trial {
  /// What goes wrong in loading the scripts, in a `ready` or in a first tick with no player.
  std::optional<std::string> mistake;
  /// From then, and from a short visit by a player. An error during that visit is no mistake, since
  /// the game may rely on its settings or on an order of events.
  std::vector<std::string> warnings;
};

/// Each line has its file and line.
[[nodiscard]] Trial try_scripts(const content::Game& game);

}  // namespace volley::script

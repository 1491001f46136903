// Reads [network]: budgets, rewinds and the grace period.
#pragma once

#include "server/content/game.hpp"
#include "server/content/values.hpp"

namespace volley::content {

/// The game's snapshot rate must have been read.
void read_network(Section& section, const Declarations& declared, Game& game);

}  // namespace volley::content

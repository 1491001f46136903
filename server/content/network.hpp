// Reads [network]: budgets, rewinds and the grace period.
#pragma once

#include "server/content/game.hpp"
#include "server/content/values.hpp"

namespace volley::content {

/// The game's snapshot rate must have been read.
void read_network(Section& section, const Declarations& declared, Game& game);

/// Sets the version of the wire that the game needs, once all of it has been read.
void settle_wire_version(Section& root, Game& game);

}  // namespace volley::content

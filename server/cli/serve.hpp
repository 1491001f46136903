// Wires a worker and the HTTP routes together, and runs them until SIGINT or SIGTERM.
#pragma once

#include "server/cli/options.hpp"
#include "server/sim/game.hpp"

namespace volley::cli {

/// Throws if the server cannot start.
void serve(const Options& options, const sim::Game& game);

}  // namespace volley::cli

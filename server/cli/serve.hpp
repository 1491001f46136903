// Wires the workers, the HTTP routes and Agones together, and runs them until a signal or a drain.
#pragma once

#include "server/cli/options.hpp"
#include "server/host/rooms/catalog.hpp"

namespace volley::cli {

/// Returns the exit code. Throws if the server cannot start.
[[nodiscard]] int serve(const Options& options, host::Catalog catalog);

}  // namespace volley::cli

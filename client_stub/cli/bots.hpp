// The default command: runs the bots in real time and reports on them.
#pragma once

#include "client_stub/cli/options.hpp"

namespace volley::client {

/// Returns true if every bot was still connected at the end, or had finished its match.
[[nodiscard]] bool run_bots(const Options& options);

}  // namespace volley::client

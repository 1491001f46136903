// The default command: runs the bots in real time and reports on them.
#pragma once

#include "client_stub/cli/options.hpp"

namespace volley::client {

/// True if every bot was still connected at the end, or had played its match out.
[[nodiscard]] bool run_bots(const Options& options);

}  // namespace volley::client

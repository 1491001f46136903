// The commands that play a game with no sockets. Each returns the exit code, and throws
// content::BadGame or platform::UsageError.
#pragma once

#include "server/cli/options.hpp"

namespace volley::cli {

[[nodiscard]] int test_game(const Options& options);
[[nodiscard]] int simulate_game(const Options& options);

}  // namespace volley::cli

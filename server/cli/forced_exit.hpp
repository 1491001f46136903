// Ends a server that was told twice to stop and cannot, as when a worker is stuck.
#pragma once

#include <chrono>

namespace volley::cli {

/// From now on, SIGINT or SIGTERM gives the process `grace` to exit by itself. After that it exits
/// with 1, whatever its threads are doing. SIGHUP is ignored.
void force_exit_after_next_signal(std::chrono::seconds grace);

/// Whether that signal has come.
[[nodiscard]] bool is_exit_forced();

}  // namespace volley::cli

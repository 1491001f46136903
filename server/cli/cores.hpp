// How many cores this process may keep busy, for --workers auto.
#pragma once

#include <filesystem>
#include <optional>

namespace volley::cli {

/// Returns the tightest CPU quota of the process's cgroup and those above it, in cores, or nullopt
/// if there is none. `root` is where /proc and /sys are.
[[nodiscard]] std::optional<double> cpu_quota(const std::filesystem::path& root = "/");

/// Returns how many cores the process may run on, or its quota rounded down if that is less. At
/// least 1.
[[nodiscard]] std::size_t usable_cores(std::optional<double> quota);

}  // namespace volley::cli

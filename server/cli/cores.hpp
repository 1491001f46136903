// How many cores this process may keep busy, for --workers auto.
#pragma once

#include <filesystem>
#include <optional>

namespace volley::cli {

/// The tightest CPU quota of the process's cgroup and those above it, in cores. `root` is where
/// /proc and /sys are.
[[nodiscard]] std::optional<double> cpu_quota(const std::filesystem::path& root = "/");

/// The cores that it may run on, or the whole ones of its quota if they are fewer. At least 1.
[[nodiscard]] std::size_t usable_cores(std::optional<double> quota);

}  // namespace volley::cli

// Finds the folders of the process's control groups, which hold a container's limits.
#pragma once

#include <filesystem>
#include <vector>

namespace volley::cli {

/// Returns the process's own group for a controller such as "cpu", and those above it. `root` is
/// where /proc and /sys are.
[[nodiscard]] std::vector<std::filesystem::path> cgroups_for(const std::string& controller,
                                                             const std::filesystem::path& root);

}  // namespace volley::cli

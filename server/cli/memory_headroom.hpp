// Whether the process has enough memory to spare for a new room or player.
#pragma once

#include <filesystem>
#include <vector>

namespace volley::cli {

/// It keeps some back for the rooms that are running. Any thread may use it.
class MemoryHeadroom {
 public:
  /// `root` is where /proc and /sys are.
  explicit MemoryHeadroom(const std::filesystem::path& root = "/");

  [[nodiscard]] bool is_enough() const;

 private:
  /// A control group kills the process at its limit, rather than refuse an allocation.
  struct Group {
    std::filesystem::path limit;
    std::filesystem::path usage;
    std::filesystem::path statistics;
  };

  [[nodiscard]] static bool is_nearly_full(const Group& group);

  std::vector<Group> groups_;  // Those that have a limit.
};

}  // namespace volley::cli

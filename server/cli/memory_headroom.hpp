// Whether the process has enough memory to spare for a new room or player.
#pragma once

#include <filesystem>
#include <vector>

#include "server/host/rooms/refusal.hpp"

namespace volley::cli {

/// It keeps some back for the rooms that are running, and more for the players that they await. Any
/// thread may use it.
class MemoryHeadroom {
 public:
  /// `root` is where /proc and /sys are.
  explicit MemoryHeadroom(const std::filesystem::path& root = "/");

  [[nodiscard]] bool is_enough_for(host::Newcomer newcomer) const;

 private:
  /// A control group kills the process at its limit, rather than refuse an allocation.
  struct Group {
    std::filesystem::path limit;
    std::filesystem::path usage;
    std::filesystem::path statistics;
  };

  [[nodiscard]] static bool is_fuller_than(const Group& group, std::uint64_t percent);

  std::vector<Group> groups_;  // Those that have a limit.
};

}  // namespace volley::cli

#include "server/cli/memory_headroom.hpp"

#include <algorithm>
#include <fstream>

#include <sys/mman.h>

#include "server/cli/cgroups.hpp"

namespace volley::cli {
namespace {

struct Headroom {
  std::size_t address_space_bytes = 0;
  std::uint64_t fullest_percent = 0;
};
constexpr Headroom headroom_for_player{32 << 20, 95};
constexpr Headroom headroom_for_room{128 << 20, 90};

// Version 1 gives a huge number for no limit, and version 2 a word.
constexpr std::uint64_t no_memory_limit = std::uint64_t{1} << 56;

// Returns 0 unless the file starts with one.
std::uint64_t number_in(const std::filesystem::path& file) {
  std::uint64_t number = 0;
  std::ifstream(file) >> number;
  return number;
}

// The kernel drops cached files, such as replays, before it kills anything.
std::uint64_t cached_bytes(const std::filesystem::path& statistics) {
  std::ifstream lines(statistics);
  std::uint64_t own = 0;
  std::uint64_t with_children = 0;  // Version 1 lists these apart.
  std::string name;
  for (std::uint64_t bytes = 0; lines >> name >> bytes;) {
    if (name == "inactive_file" || name == "active_file") own += bytes;
    if (name == "total_inactive_file" || name == "total_active_file") with_children += bytes;
  }
  return std::max(own, with_children);
}

// This meets the limits on address space and data, and strict overcommit. No page is touched.
bool can_map(std::size_t bytes) {
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return block != MAP_FAILED && munmap(block, bytes) == 0;
}

}  // namespace

MemoryHeadroom::MemoryHeadroom(const std::filesystem::path& root) {
  for (const std::filesystem::path& folder : cgroups_for("memory", root)) {
    for (const auto& [limit, usage] :
         {std::pair("memory.max", "memory.current"),
          std::pair("memory.limit_in_bytes", "memory.usage_in_bytes")}) {
      if (const std::uint64_t bytes = number_in(folder / limit);
          bytes > 0 && bytes < no_memory_limit)
        groups_.push_back({folder / limit, folder / usage, folder / "memory.stat"});
    }
  }
}

bool MemoryHeadroom::is_enough_for(host::Newcomer newcomer) const {
  const Headroom wanted =
      newcomer == host::Newcomer::room ? headroom_for_room : headroom_for_player;
  const auto is_too_full = [&](const Group& group) {
    return is_fuller_than(group, wanted.fullest_percent);
  };
  return can_map(wanted.address_space_bytes) && std::ranges::none_of(groups_, is_too_full);
}

bool MemoryHeadroom::is_fuller_than(const Group& group, std::uint64_t percent) {
  const std::uint64_t most = number_in(group.limit) / 100 * percent;
  const std::uint64_t used = number_in(group.usage);
  return most > 0 && used > most && used > most + cached_bytes(group.statistics);
}

}  // namespace volley::cli

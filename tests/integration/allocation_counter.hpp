// Counts the allocations that a piece of code makes on this thread, or refuses some of them.
#pragma once

#include <cstdint>

namespace volley::test {

[[nodiscard]] std::uint64_t allocations_so_far();

template <class Code>
[[nodiscard]] std::uint64_t allocations_in(Code code) {
  const std::uint64_t before = allocations_so_far();
  code();
  return allocations_so_far() - before;
}

/// Which of this thread's calls to operator new, and of Lua's to realloc, are refused.
struct MemoryRefusal {
  bool is_armed = false;  // While false, none is refused or counted.
  std::uint64_t granted_first = 0;
  std::uint64_t then_refused = 0;
  bool has_refused = false;
};

[[nodiscard]] MemoryRefusal& memory_refusal();

}  // namespace volley::test

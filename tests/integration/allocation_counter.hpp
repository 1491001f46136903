// Counts the calls to operator new that a piece of code makes on this thread.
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

}  // namespace volley::test

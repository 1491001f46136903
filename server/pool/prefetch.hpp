// Asks for memory ahead of its use. A paced tick starts with cold caches, and lines that are asked
// for together arrive several times as fast as one after another.
// Add a use only if a benchmark shows that it pays: docs/performance.md lists those that do.
#pragma once

#include <cstddef>

namespace volley::pool {

constexpr std::size_t cache_line_bytes = 64;

inline void prefetch(const void* begin, std::size_t bytes) {
  for (std::size_t at = 0; at < bytes; at += cache_line_bytes)
    __builtin_prefetch(static_cast<const char*>(begin) + at);
  asm volatile("");  // Or g++ would drop the calls to a function that does nothing but this.
}

template <class Object>
void prefetch(const Object& object) {
  prefetch(&object, sizeof(Object));
  if (alignof(Object) < cache_line_bytes && sizeof(Object) > alignof(Object))
    prefetch(reinterpret_cast<const char*>(&object) + sizeof(Object) - 1, 1);
}

}  // namespace volley::pool

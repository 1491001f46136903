#include "tests/integration/allocation_counter.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <new>

namespace {

thread_local std::uint64_t allocations = 0;

thread_local volley::test::MemoryRefusal refusal;

bool is_refused() {
  if (!refusal.is_armed || refusal.then_refused == 0) return false;
  if (refusal.granted_first > 0) {
    --refusal.granted_first;
    return false;
  }
  --refusal.then_refused;
  return refusal.has_refused = true;
}

void* allocate(std::size_t size, std::size_t alignment = alignof(std::max_align_t)) {
  if (is_refused()) throw std::bad_alloc();
  ++allocations;
  void* memory = nullptr;
  if (posix_memalign(&memory, std::max(alignment, sizeof memory), size) != 0) std::abort();
  return memory;
}

}  // namespace

std::uint64_t volley::test::allocations_so_far() { return allocations; }
volley::test::MemoryRefusal& volley::test::memory_refusal() { return refusal; }

// The linker's --wrap=realloc gives these two their names.
void* real_realloc(void* block, std::size_t size) asm("__real_realloc");
// NOLINTNEXTLINE(misc-use-internal-linkage): the linker needs it.
void* wrapped_realloc(void* block, std::size_t size) asm("__wrap_realloc");
void* wrapped_realloc(void* block, std::size_t size) {
  return is_refused() ? nullptr : real_realloc(block, size);
}

void* wrapped_malloc(std::size_t size) asm("__wrap_malloc");  // NOLINT(misc-use-internal-linkage)
void* wrapped_malloc(std::size_t size) { return wrapped_realloc(nullptr, size); }

// A sanitizer has its own version of each form, so none can be left to fall back on another.
void* operator new(std::size_t size) { return allocate(size); }
void* operator new[](std::size_t size) { return allocate(size); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept try {
  return allocate(size);
} catch (const std::bad_alloc&) {
  return nullptr;
}
void* operator new(std::size_t size, std::align_val_t alignment) {
  return allocate(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete[](void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete[](void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}

#include "server/cli/allocator.hpp"

#include <malloc.h>

namespace volley::cli {

// A room reserves for its caps and touches little of that. Left alone, glibc moves such blocks into
// the heap once one has been freed. Each new room then touches other pages, and all stay resident.
void keep_large_blocks_out_of_the_heap() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 128 << 10);
  // That also freezes the trim threshold, so low that each scrape would shrink and regrow the heap.
  mallopt(M_TRIM_THRESHOLD, 4 << 20);
#endif
}

void release_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace volley::cli

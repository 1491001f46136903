// Tunes the C library's allocator for a process in which rooms come and go.
#pragma once

namespace volley::cli {

/// Gives each large block a memory mapping of its own, which is unmapped when the block is freed.
void keep_large_blocks_out_of_the_heap();

/// Returns the heap's free pages to the system. Other threads' allocations wait meanwhile, so call
/// it seldom while rooms are running.
void release_free_memory();

}  // namespace volley::cli

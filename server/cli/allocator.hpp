// Tunes the C library's allocator for a process in which rooms come and go.
#pragma once

namespace volley::cli {

/// Makes each large block a mapping of its own, which ends with it.
void keep_large_blocks_out_of_the_heap();

/// It holds up other threads' allocations meanwhile, so call it seldom while rooms are running.
void give_back_free_memory();

}  // namespace volley::cli

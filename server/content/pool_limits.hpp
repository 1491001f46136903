// Reads the settings of each kind of pool.
#pragma once

#include "server/content/game.hpp"
#include "server/content/section.hpp"
#include "server/pool/limits.hpp"

namespace volley::content {

/// `hard_cap`, `soft_cap`, `recycle_bin` and `prewarm`. A cap that is left out gives way to the one
/// that is set. A room has up to `copies` of the pool.
[[nodiscard]] pool::Limits read_bullet_pool(Section& pool, const pool::Limits& usual,
                                            int copies = 1);

/// `max` and `prewarm`, for a pool that keeps all it has made.
[[nodiscard]] pool::Limits read_room_pool(Section& pool, double usual_max, double largest_max);

}  // namespace volley::content

// What bounds a pool, alone and together with the other pools of its room.
#pragma once

#include <cstdint>

namespace volley::pool {

struct Limits {
  std::uint32_t hard_cap = 80;      // 0: none.
  std::uint32_t soft_cap = 100;     // 0: none.
  std::uint32_t recycle_bin = 512;  // The most slots kept parked.
  std::uint32_t prewarm = 100;
};

/// Which cap a take must stay under.
enum class Cap : std::uint8_t { hard, soft };

/// Shared by the pools of one room, and outlives them.
struct Group {
  std::uint32_t max_active = UINT32_MAX;
  std::uint32_t active = 0;
  /// One counter for all, so that a handle means nothing to any other slot or pool of the room.
  std::uint32_t last_generation = 0;
};

}  // namespace volley::pool

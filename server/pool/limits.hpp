// The limits on one pool, and the limit that the pools of a room share.
#pragma once

#include <cstdint>

namespace volley::pool {

struct Limits {
  std::uint32_t hard_cap = 80;      // 0: none.
  std::uint32_t soft_cap = 100;     // 0: none.
  std::uint32_t recycle_bin = 512;  // The most parked slots: free ones, kept for reuse.
  std::uint32_t prewarm = 100;
};

/// Which cap a take must stay under.
/// A weapon's shots must stay under the hard cap. Bullets spawned by bullets may go on to the soft
/// cap, which is the higher one.
enum class Cap : std::uint8_t { hard, soft };

/// State that the pools of one room share. It must outlive them.
struct Group {
  std::uint32_t max_active = UINT32_MAX;
  std::uint32_t active = 0;
  /// One counter for all the pools, so that a handle never matches another slot or pool of the
  /// room.
  std::uint32_t last_generation = 0;
};

}  // namespace volley::pool

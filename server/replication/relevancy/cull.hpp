// The hot loop of a game with a view: rules out the bullets of a block that have not come into any
// client's view.
#pragma once

#include <limits>

#include "server/replication/relevancy/cache.hpp"
#include "server/replication/relevancy/views.hpp"

namespace volley::replication {

struct CullSettings {
  const Views& views;
  /// A bullet counts as covering its path for so many ticks ahead, and `margin` around that.
  std::int32_t ticks = 0;
  Fixed margin;
};

/// Whether all seats fit `FewSeats`, so that culling reads only the cache's `few`.
[[nodiscard]] inline bool has_few_seats(const Views& views) {
  return views.highest_seat() < std::numeric_limits<RelevancyCache::FewSeats>::digits;
}

/// Returns a bit for each row, active or not, that may be in the view of a client whom the cache
/// does not cover.
using CullBlock = std::uint32_t (*)(sim::BulletPool::Block& block,
                                    const RelevancyCache::Block& cache,
                                    const CullSettings& settings);

/// The same loop compiled for different processors. Their results are identical.
[[nodiscard]] CullBlock baseline_cull();
[[nodiscard]] CullBlock fastest_cull();

}  // namespace volley::replication

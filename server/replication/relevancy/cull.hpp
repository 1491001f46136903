// The hot loop of a game with a view: finds the bullets of a block that may have come into
// someone's.
#pragma once

#include <limits>

#include "server/replication/relevancy/cache.hpp"
#include "server/replication/relevancy/views.hpp"

namespace volley::replication {

struct CullSettings {
  const Views& views;
  /// A bullet counts as covering its way for so many ticks, and the margin around that.
  std::int32_t ticks = 0;
  Fixed margin;
};

/// If so, a sieve reads only the checklist's `few`.
[[nodiscard]] inline bool has_few_seats(const Views& views) {
  return views.highest_seat() < std::numeric_limits<RelevancyCache::FewSeats>::digits;
}

/// Gives a bit for each row, whether it is active or not. Clients who are seen to do not count.
using CullBlock = std::uint32_t (*)(sim::BulletPool::Block& block,
                                    const RelevancyCache::Block& cache,
                                    const CullSettings& settings);

/// The same loop compiled for different processors. Their results are identical.
[[nodiscard]] CullBlock baseline_cull();
[[nodiscard]] CullBlock fastest_cull();

}  // namespace volley::replication

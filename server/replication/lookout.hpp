// Goes through all of a room's bullets, for those that have come into someone's view.
#pragma once

#include <functional>

#include "server/replication/interest.hpp"

namespace volley::replication {

/// Finds those that are of interest to a client whom the ledger has not `seen_to`. They come in
/// batches, by when their cold state and their entries have had time to reach the cache.
void find_bullets_in_view(const sim::World& world, const Interest& interest, Ledger& ledger,
                          const std::function<void(std::span<const sim::BulletRef>)>& take);

}  // namespace volley::replication

// Goes through all of a room's bullets, for those that have come into someone's view.
#pragma once

#include <functional>

#include "server/replication/relevancy/interest.hpp"

namespace volley::replication {

struct VisibleBullet {
  sim::BulletRef bullet;
  SeatSet interested;
};

/// Finds those that are of interest to a client who is not seen to. They come in batches, by when
/// their cold state and their entries have had time to reach the cache.
void find_bullets_in_view(const sim::World& world, const Interest& interest,
                          const RelevancyCache& cache, ReplicationState& state,
                          const std::function<void(std::span<const VisibleBullet>)>& take);

}  // namespace volley::replication

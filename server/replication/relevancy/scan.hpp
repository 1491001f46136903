// Scans all of a room's bullets for those that have come into a client's view.
#pragma once

#include <functional>

#include "server/replication/delivery/replication_state.hpp"
#include "server/replication/relevancy/interest.hpp"

namespace volley::replication {

struct VisibleBullet {
  sim::BulletRef bullet;
  SeatSet interested;
};

/// Finds the bullets that are relevant to a client whom the cache does not cover, and hands them to
/// `take` in batches.
void find_bullets_in_view(const sim::World& world, const Interest& interest,
                          const RelevancyCache& cache, ReplicationState& state,
                          const std::function<void(std::span<const VisibleBullet>)>& take);

}  // namespace volley::replication

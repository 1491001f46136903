#include "server/replication/delivery/budget.hpp"

namespace volley::replication {
namespace {

using namespace std::chrono_literals;

// Well above what a poor but uncongested link loses by chance.
constexpr double congested_loss = 0.15;
constexpr link::Duration congested_queue = 150ms;
constexpr link::Duration least_interval = 250ms;
constexpr std::int32_t steps_to_recover = 16;

}  // namespace

Budget::Budget(const content::NetworkSettings& network)
    : most_(network.bytes_per_second),
      least_(network.least_bytes_per_second),
      snapshot_rate_(network.snapshot_rate),
      rate_(most_) {}

std::size_t Budget::refill(const link::Acks& acks, link::Time now) {
  if (now >= next_change_) adapt(acks, now);
  const std::int32_t share = rate_ / snapshot_rate_;
  balance_ = std::min(balance_ + share, burst_snapshots * share);
  return std::max(balance_, 0);
}

bool Budget::is_congested(const link::Acks& acks, link::Time now) const {
  return acks.loss() > congested_loss ||
         acks.round_trip() - quickest_round_trip_ > congested_queue ||
         acks.longest_wait(now) > 2 * acks.round_trip() + least_interval;
}

// At most once in a round trip, since it takes that long for a change to show.
void Budget::adapt(const link::Acks& acks, link::Time now) {
  const link::Duration round_trip = acks.round_trip();
  next_change_ = now + std::clamp<link::Duration>(round_trip, least_interval, 1s);
  // The minimum creeps up, or a route that has become longer would count as a queue for ever.
  quickest_round_trip_ = std::min(quickest_round_trip_, round_trip);
  quickest_round_trip_ += (round_trip - quickest_round_trip_) / 64;
  rate_ = std::clamp(is_congested(acks, now) ? rate_ / 4 * 3 : rate_ + most_ / steps_to_recover,
                     least_, most_);
}

}  // namespace volley::replication

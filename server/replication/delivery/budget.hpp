// How many bytes one client may be sent. Congestion lowers it, but never below the game's floor.
#pragma once

#include "protocol/link/acks.hpp"
#include "server/content/network_settings.hpp"

namespace volley::replication {

class Budget {
 public:
  /// What was not spent is kept, up to this many snapshots' worth.
  static constexpr std::int32_t burst_snapshots = 3;

  explicit Budget(const content::NetworkSettings& network);

  /// Call once for each snapshot. Returns how many bytes that may have.
  [[nodiscard]] std::size_t refill(const link::Acks& acks, link::Time now);
  void spend(std::size_t bytes) { balance_ -= static_cast<std::int32_t>(bytes); }

  [[nodiscard]] std::size_t left() const { return std::max(balance_, 0); }
  [[nodiscard]] std::int32_t bytes_per_second() const { return rate_; }

 private:
  [[nodiscard]] bool is_congested(const link::Acks& acks, link::Time now) const;
  void adapt(const link::Acks& acks, link::Time now);

  std::int32_t most_;
  std::int32_t least_;
  std::int32_t snapshot_rate_;
  std::int32_t rate_;
  std::int32_t balance_ = 0;
  link::Duration quickest_round_trip_ = link::Duration::max();
  link::Time next_change_;
};

}  // namespace volley::replication

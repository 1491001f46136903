// Which clients something is relevant to: those whose view it is in, or may be in by the time that
// they show it. In a game without a view, that is all of them.
#pragma once

#include "server/content/network_settings.hpp"
#include "server/replication/records.hpp"
#include "server/replication/relevancy/cull.hpp"
#include "server/replication/thing.hpp"

namespace volley::replication {

class Interest {
 public:
  struct Viewer {
    Seat seat = 0;
    /// How far the client runs ahead of the snapshots that it has.
    std::int32_t lead_ticks = 0;
    const sim::Player* focus = nullptr;  // Null for a spectator who sees the whole arena.
  };

  Interest(const sim::Game& game, const content::NetworkSettings& network);

  /// Call before each snapshot, with every client that gets it. `own_speed` is the most that a
  /// pattern or a plan has given any bullet.
  void place(const sim::World& world, std::span<const Viewer> viewers, Fixed own_speed);

  /// Whether the game has a view.
  [[nodiscard]] bool filters() const { return views_.has_value(); }
  [[nodiscard]] const SeatSet& everyone() const { return everyone_; }

  // These three return the clients that are interested.
  [[nodiscard]] SeatSet in_area(const Box& area) const {
    return views_ ? views_->of(area) : everyone_;
  }
  [[nodiscard]] SeatSet in_entity(const Kinematics& entity) const {
    return in_area(Box::around(entity.position, entity.position + entity.velocity * snapshot_ticks_,
                               entity.reach + longest_blade_));
  }
  [[nodiscard]] SeatSet in_bullet(sim::BulletRow row, Tick now) const {
    const Flight& flight = flights_[row.at<sim::column::PhaseId>()];
    const Vec position = sim::position_of(row);
    if (!flight.keeps_course ||
        (own_speed_ > Fixed{} && row.at<sim::column::Life>().state != nullptr))
      return in_area(
          Box::around(position, position,
                      flight.reach + travel(std::max(flight.top_speed, own_speed_), lead_ticks_)));
    const std::int32_t ticks =
        std::min(lead_ticks_, flight.is_plain ? row.at<sim::column::Due>() - now : INT32_MAX);
    const Vec velocity = sim::velocity_of(row);
    return in_area(Box::around(position,
                               position + Vec{travel(velocity.x, ticks), travel(velocity.y, ticks)},
                               flight.reach));
  }

  /// Returns a bit for each of a block's first `count` rows that may be relevant to a client whom
  /// the cache does not cover. It errs towards yes, and is far quicker than `in_bullet`.
  [[nodiscard]] std::uint32_t cull(sim::BulletPool::Block& block, pool::Row count,
                                   const RelevancyCache::Block& cache) const {
    const std::uint32_t rows = UINT32_MAX >> (pool::block_rows - count);
    return views_ ? rows & cull_block_(block, cache, {*views_, lead_ticks_, widest_margin_}) : rows;
  }
  /// Asks ahead for what `cull` reads, besides the hot columns.
  void prefetch(const sim::BulletPool::Block& block, const RelevancyCache::Block& cache) const {
    sim::prefetch_handles(block);
    const bool needs_all = views_ && !has_few_seats(*views_);
    pool::prefetch(&cache, needs_all ? sizeof cache : offsetof(RelevancyCache::Block, all));
  }

  /// How far from its centre a bullet can be seen or felt.
  [[nodiscard]] Fixed reach_of(sim::BulletRow row) const {
    return flights_[row.at<sim::column::PhaseId>()].reach;
  }

 private:
  /// Bounds on how a kind of bullet flies, over all of its phases.
  struct Flight {
    Fixed reach;
    Fixed top_speed;
    bool keeps_course = false;
    bool is_plain = false;
  };

  // Returns speed times ticks, limited to the largest arena so that it cannot overflow.
  [[nodiscard]] static Fixed travel(Fixed speed, std::int32_t ticks) {
    constexpr std::int64_t most = Fixed::units(Arena::max_side_units).raw;
    return {static_cast<std::int32_t>(std::clamp(std::int64_t{speed.raw} * ticks, -most, most))};
  }

  Vec view_size_;
  std::optional<Views> views_;
  std::vector<Flight> flights_;  // By phase id.
  Fixed longest_blade_;  // Owners count as this large, since a client draws a sword from its owner.
  std::int32_t snapshot_ticks_;
  std::int32_t lead_ticks_ = 0;  // The longest of any client.
  Fixed widest_margin_;          // Of any kind of bullet, around where its velocity takes it.
  Fixed own_speed_;
  SeatSet everyone_;
  CullBlock cull_block_ = fastest_cull();
};

}  // namespace volley::replication

#include "server/replication/relevancy/interest.hpp"

namespace volley::replication {

Interest::Interest(const sim::Game& game, const content::NetworkSettings& network)
    : view_size_(network.view.value_or(Vec{})),
      snapshot_ticks_((game.tick_rate - 1) / network.snapshot_rate + 1) {
  if (network.view) views_.emplace(game.arena.size());
  for (const sim::BulletKind& kind : game.bullets) {
    const std::vector<Motion>& phases = kind.ballistics.phases;
    Flight flight{.keeps_course = phases.size() == 1 && phases[0].movement == Movement::straight &&
                                  phases[0].bounces == 0,
                  .is_plain = kind.is_plain()};
    for (const Motion& motion : phases) {
      // A wave or a sword can get from one side of its extent to the other.
      flight.reach = std::max(flight.reach, motion.radius + motion.extent * 2);
      flight.top_speed = std::max({flight.top_speed, motion.speed, motion.final_speed});
      if (is_attached(motion.movement))
        longest_blade_ = std::max(longest_blade_, motion.radius + motion.extent);
    }
    flights_.insert(flights_.end(), phases.size(), flight);
  }
}

void Interest::place(const sim::World& world, std::span<const Viewer> viewers, Fixed own_speed) {
  own_speed_ = own_speed;
  everyone_.reset();
  lead_ticks_ = 0;
  for (const Viewer& viewer : viewers) {
    everyone_.set(viewer.seat);
    lead_ticks_ = std::max(lead_ticks_, viewer.lead_ticks);
  }
  if (!views_) return;

  const Vec half = view_size_ / 2;
  views_->clear();
  for (const auto& [seat, lead_ticks, focus] : viewers) {
    if (focus == nullptr) {
      views_->add(seat, world.game.arena.bounds());
      continue;
    }
    const sim::Player& player = *focus;
    const DashRules& dash = world.entity_of(player).kind().player.dash;
    const Fixed on_foot = travel(walking_speed_of(world, player), lead_ticks);
    const Fixed dashing = travel(dash.speed, std::min(lead_ticks, dash.ticks));
    const Vec centre = world.entity_of(player).position();
    views_->add(seat, Box::around(centre - half, centre + half, on_foot + dashing));
  }
  views_->finish();

  widest_margin_ = {};
  for (const Flight& flight : flights_) {
    const Fixed straying = flight.keeps_course && own_speed == Fixed{}
                               ? Fixed{}
                               : travel(std::max(flight.top_speed, own_speed), lead_ticks_);
    widest_margin_ = std::max(widest_margin_, flight.reach + straying);
  }
}

}  // namespace volley::replication

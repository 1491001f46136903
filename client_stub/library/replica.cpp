#include "client_stub/library/replica.hpp"

namespace volley::client {

void Replica::apply(const wire::Snapshot& snapshot, link::Sequence sequence,
                    const link::SequenceWindow& received) {
  const Tick now = tick_.value_or(snapshot.tick);
  // No datagram is that late, so this bounds what is kept even if no tick is ever complete.
  const Tick long_ago = now - max_lifetime_ticks;
  if (snapshot.tick < long_ago) return;
  bullets_.apply(snapshot, game_, now);
  entities_.apply(snapshot, std::max(complete_tick_.value_or(long_ago), long_ago),
                  now - game_.tick_rate);
  note_removals(snapshot, now);
  add_flashes(snapshot, std::max(now, snapshot.tick));
  apply_to_players(snapshot);

  if (tick_ < snapshot.tick) {
    tick_ = snapshot.tick;
    needed_ = {};
    ++snapshots_;
  }
  if (tick_ == snapshot.tick && snapshot.completes > 0) {
    needed_ = {.last = sequence, .count = snapshot.completes};
  }
  if (has_all_needed(received)) complete_tick_ = tick_;
}

void Replica::note_removals(const wire::Snapshot& snapshot, Tick now) {
  if (snapshot.removals.empty()) return;
  // Far longer than entities are shown in the past.
  const std::int32_t kept_ticks = 3 * game_.tick_rate;
  removals_.sweep([&](Tick removed) { return now - removed > kept_ticks; });
  for (const wire::Removal& removal : snapshot.removals) removals_.add(removal.id, now);
  removals_.merge();
}

bool Replica::was_removed(EntityId id) const { return removals_.find(id) != nullptr; }

void Replica::apply_to_players(const wire::Snapshot& snapshot) {
  for (const wire::Pose& pose : snapshot.poses) {
    Player& player = players_[pose.seat];
    // Drops the poses from before the player last left the view.
    if (player.pose_tick && snapshot.tick - *player.pose_tick > game_.tick_rate)
      player.track.clear();
    player.track.add(snapshot.tick, pose, game_);
    if (player.pose_tick > snapshot.tick) continue;
    player.pose = pose;
    player.pose_tick = snapshot.tick;
  }
  for (const wire::Vitals& vitals : snapshot.vitals) {
    Player& player = players_[vitals.seat];
    if (player.vitals_tick > snapshot.tick) continue;
    player.vitals = vitals;
    player.vitals_tick = snapshot.tick;
  }
}

void Replica::add_flashes(const wire::Snapshot& snapshot, Tick now) {
  for (const Flash& flash : snapshot.flashes) {
    const auto place = std::ranges::lower_bound(flashes_, order_of(flash), {}, order_of);
    if (place == flashes_.end() || order_of(*place) != order_of(flash))
      flashes_.insert(place, flash);
  }
  flashes_.erase(flashes_.begin(),
                 std::ranges::lower_bound(flashes_, now - Flash::max_age_ticks, {}, &Flash::tick));
}

// A complete tick includes the pose of everyone in view. Under a tight bandwidth budget no tick is
// complete, but every visible pose is still refreshed, so old poses time out.
bool Replica::sees(const Player& player) const {
  return player.vitals.occupied && tick_ && player.pose_tick &&
         player.pose_tick >= complete_tick_ &&
         (!game_.view || *tick_ - *player.pose_tick <= 2 * game_.tick_rate);
}

std::optional<Stance> Replica::find_owner(Seat seat, EntityId anchor, Instant for_players,
                                          Instant for_enemies) const {
  if (seat != no_seat) {
    if (!sees(players_[seat])) return std::nullopt;
    return players_[seat].track.at(for_players, game_);
  }
  const std::optional<Entity> enemy = entities_.find(anchor, for_enemies, game_.arena);
  if (!enemy) return std::nullopt;
  return Stance{enemy->position, angle_of(enemy->facing)};
}

bool Replica::has_all_needed(const link::SequenceWindow& received) const {
  for (link::Sequence back = 0; back < needed_.count; ++back) {
    if (!received.contains(needed_.last - back)) return false;
  }
  return needed_.count > 0;
}

void Replica::set_occupant(Seat seat, std::string name, Tick joined) {
  players_[seat].is_named = true;
  players_[seat].name = std::move(name);
  players_[seat].joined = joined;
  ++players_[seat].occupants;
}

}  // namespace volley::client

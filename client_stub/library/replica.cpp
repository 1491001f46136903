#include "client_stub/library/replica.hpp"

namespace volley::client {

void Replica::apply(const wire::Snapshot& snapshot, link::Sequence sequence,
                    const link::SequenceWindow& received) {
  bullets_.apply(snapshot, game_, tick_.value_or(snapshot.tick));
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

void Replica::apply_to_players(const wire::Snapshot& snapshot) {
  for (const wire::Pose& pose : snapshot.poses) {
    Player& player = players_[pose.seat];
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

bool Replica::has_all_needed(const link::SequenceWindow& received) const {
  for (link::Sequence back = 0; back < needed_.count; ++back) {
    if (!received.contains(needed_.last - back)) return false;
  }
  return needed_.count > 0;
}

void Replica::set_occupant(Seat seat, std::string name, Tick joined) {
  players_[seat].name = std::move(name);
  players_[seat].joined = joined;
}

}  // namespace volley::client

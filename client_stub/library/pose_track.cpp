#include "client_stub/library/pose_track.hpp"

namespace volley::client {

void PoseTrack::add(Tick tick, const wire::Pose& pose, const Definitions& game) {
  const auto place = std::ranges::lower_bound(poses_, tick, {}, &Stamped::tick);
  if (place != poses_.end() && place->tick == tick) {
    place->pose = pose;  // During a pause, the same tick can be sent with a new pose.
    return;
  }
  poses_.insert(place, {tick, pose});
  // Keeps a quarter to half a second of poses. Erasing in batches seldom shifts the vector.
  if (const int kept = game.snapshot_rate / 4 + 2; std::ssize(poses_) >= 2 * kept) {
    poses_.erase(poses_.begin(), poses_.end() - kept);
  }
}

Stance PoseTrack::at(Instant time, const Definitions& game) const {
  const auto next = std::ranges::upper_bound(poses_, time.tick, {}, &Stamped::tick);
  if (next == poses_.begin()) return {next->pose.position, angle_of(next->pose.facing)};

  const auto& [tick, last] = *std::prev(next);
  const std::int64_t gone = time.since(tick);
  const Angle aim = angle_of(last.facing);
  if (gone == 0) return {last.position, aim};
  if (next != poses_.end()) {
    const std::int32_t ticks = next->tick - tick;
    const std::int64_t pace =
        std::max({game.top_player_speed(), length_of(last.step), length_of(next->pose.step)}).raw;
    const std::optional<std::uint8_t> since = next->pose.ticks_since_teleport;
    const Tick teleport = since ? next->tick - *since : tick;
    if (teleport > tick && time.tick >= teleport)
      return {next->pose.position, angle_of(next->pose.facing)};
    // A longer move is a teleport whose every mention was lost.
    const bool is_walk = length_of(next->pose.position - last.position).raw <=
                         2 * pace * ticks + game.classes[0].radius.raw;
    if (teleport <= tick && is_walk) {
      const std::int64_t whole = std::int64_t{ticks} * whole_tick;
      return {between(last.position, next->pose.position, gone, whole),
              aim + Angle::wrapped((angle_of(next->pose.facing) - aim).as_turn() * gone / whole)};
    }
  }
  const std::int64_t longest = std::int64_t{game.tick_rate} * whole_tick / 5;
  const Vec step = limited(scaled(last.step, std::min(gone, longest), whole_tick), max_speed);
  return {Obstacles(game.arena).slide(last.position, step, game.classes[0].radius), aim};
}

}  // namespace volley::client

#include "client_stub/library/local_player.hpp"

namespace volley::client {

LocalPlayer::LocalPlayer(const Replica& replica, const wire::Snapshot& snapshot,
                         const wire::Pose& pose, const wire::Own& own, link::Duration round_trip,
                         link::Time now)
    : replica_(replica),
      clock_(replica.game(), snapshot.tick, round_trip, now),
      history_(clock_.tick() - 1, replica.game().tick_rate),
      prediction_(replica, snapshot.tick, pose, own),
      last_update_(now) {}

void LocalPlayer::receive(const wire::Snapshot& snapshot, const wire::Pose* pose, link::Time now) {
  for (const wire::Revision& bullet : replica_.bullets().new_own())
    prediction_.shots().match_bullet(bullet);
  if (pose == nullptr || !snapshot.own || snapshot.tick < prediction_.confirmed_tick()) return;

  // During a pause the same tick is sent repeatedly, and carries no timing information.
  if (snapshot.tick > prediction_.confirmed_tick()) {
    clock_.note_snapshot(snapshot.tick, now);
    const std::optional<wire::InputReport> report = snapshot.own->input;
    if (report) {
      if (const auto* entry = history_.find(report->arrival + report->slack))
        clock_.note_slack(entry->lead, report->slack);
    }
  }
  prediction_.reconcile(snapshot.tick, *pose, *snapshot.own, history_, replica_.complete_tick());
}

void LocalPlayer::update(link::Time now) {
  clock_.advance(now);
  history_.extend_to(clock_.tick(), clock_.lead(),
                     clock_.rewind_ticks(replica_.game().max_enemy_rewind_ticks));
  prediction_.advance(history_);
  prediction_.smooth(std::chrono::duration<double>(now - std::exchange(last_update_, now)).count());
}

}  // namespace volley::client

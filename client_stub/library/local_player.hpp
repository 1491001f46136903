// The player's own side of a room: the clock, the intents stamped with it, and their prediction.
#pragma once

#include "client_stub/library/screen.hpp"

namespace volley::client {

class LocalPlayer {
 public:
  /// From the first own state. The replica must outlive it.
  LocalPlayer(const Replica& replica, const wire::Snapshot& snapshot, const wire::Pose& pose,
              const wire::Own& own, link::Duration round_trip, link::Time now);

  /// For each later datagram, after the replica has had it. The pose is null unless it has an own
  /// state.
  void receive(const wire::Snapshot& snapshot, const wire::Pose* pose, link::Time now);
  void update(link::Time now);

  [[nodiscard]] Screen screen() const { return {replica_, prediction_, clock_}; }
  [[nodiscard]] IntentHistory& history() { return history_; }
  [[nodiscard]] Prediction& prediction() { return prediction_; }
  [[nodiscard]] const Prediction& prediction() const { return prediction_; }

 private:
  const Replica& replica_;
  Clock clock_;
  IntentHistory history_;
  Prediction prediction_;
  link::Time last_update_;
};

}  // namespace volley::client

// The local player: the client's clock, the history of intents, and the prediction made from them.
#pragma once

#include "client_stub/library/screen.hpp"

namespace volley::client {

class LocalPlayer {
 public:
  /// Starts from the first snapshot that has an own state. `replica` must outlive this object.
  LocalPlayer(const Replica& replica, const wire::Snapshot& snapshot, const wire::Pose& pose,
              const wire::Own& own, link::Duration round_trip, link::Time now);

  /// Call for each later datagram, after the replica has applied it. `pose` is null unless the
  /// datagram has an own state.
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

// Simulates the player's own movement and weapons ahead of the server, with the server's own code.
#pragma once

#include "client_stub/library/intent_history.hpp"
#include "client_stub/library/own_shots.hpp"
#include "client_stub/library/pose_track.hpp"

namespace volley::client {

class Prediction {
 public:
  /// `replica` must outlive this object.
  Prediction(const Replica& replica, Tick tick, const wire::Pose& pose, const wire::Own& own);

  /// Simulates the ticks that have been added to the history since the last call.
  void advance(const IntentHistory& history);
  /// Resets to the server's state at `tick`, and replays the later intents. Any resulting change of
  /// position is smoothed.
  void reconcile(Tick tick, const wire::Pose& pose, const wire::Own& own,
                 const IntentHistory& history, std::optional<Tick> complete_tick);
  /// Decays the visual offset that corrections have left.
  void smooth(double seconds);

  /// The newest tick whose state came from the server.
  [[nodiscard]] Tick confirmed_tick() const { return confirmed_.tick; }
  [[nodiscard]] Tick tick() const { return predicted_.tick; }
  /// The position at `tick()`, without smoothing.
  [[nodiscard]] Vec position() const { return predicted_.body.position; }
  [[nodiscard]] const wire::Own& own() const { return predicted_.own; }
  [[nodiscard]] Vec momentum() const { return predicted_.body.momentum; }
  [[nodiscard]] const PlayerClass& player_class() const {
    return game_.classes[own().player_class];
  }
  [[nodiscard]] Fixed radius() const {
    return own().radius != Fixed{} ? own().radius : player_class().radius;
  }
  /// The smoothed position and aim at a time between the previous tick and `tick()`.
  [[nodiscard]] Stance stance(Instant time) const;

  /// How many times reconciliation has moved the player while alive.
  [[nodiscard]] std::uint64_t corrections() const { return corrections_; }

  [[nodiscard]] OwnShots& shots() { return shots_; }
  [[nodiscard]] const OwnShots& shots() const { return shots_; }

 private:
  struct State {
    Tick tick;
    Body body;
    Angle aim;
    wire::Own own;
  };

  void play(const Intent& intent);
  void fire(Arm& arm, const Intent& intent);

  const Replica& replica_;
  const Definitions& game_;
  Buttons firing_buttons_;
  State confirmed_;
  State predicted_;
  Vec error_;  // The offset from the predicted position to the one shown.
  std::uint64_t corrections_ = 0;
  OwnShots shots_;
};

}  // namespace volley::client

// Simulates the player's own movement and weapons ahead of the server, with the server's own code.
#pragma once

#include "client_stub/library/intent_history.hpp"
#include "client_stub/library/own_shots.hpp"
#include "client_stub/library/pose_track.hpp"

namespace volley::client {

class Prediction {
 public:
  /// The game must outlive it.
  Prediction(const Definitions& game, Tick tick, const wire::Pose& pose, const wire::Own& own);

  /// Plays the ticks that the history has gained.
  void advance(const IntentHistory& history);
  /// Starts again from the server's word on a tick. What that moves is smoothed over.
  void reconcile(Tick tick, const wire::Pose& pose, const wire::Own& own,
                 const IntentHistory& history, std::optional<Tick> complete_tick);
  /// Lets what is left of the corrections fade.
  void smooth(double seconds);

  /// The newest tick that the server has had its word on.
  [[nodiscard]] Tick confirmed_tick() const { return confirmed_.tick; }
  [[nodiscard]] Tick tick() const { return predicted_.tick; }
  /// At `tick()`, without smoothing.
  [[nodiscard]] Vec position() const { return predicted_.body.position; }
  [[nodiscard]] const wire::Own& own() const { return predicted_.own; }
  /// For an instant on the way to `tick()`.
  [[nodiscard]] Stance stance(Instant time) const;

  /// How often the server's word has moved a living player.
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

  const Definitions& game_;
  State confirmed_;
  State predicted_;
  Vec error_;  // From where the player is to where they are shown.
  std::uint64_t corrections_ = 0;
  OwnShots shots_;
};

}  // namespace volley::client

// Tracks the local player's predicted shots until the server refuses them or sends their bullets.
#pragma once

#include "client_stub/library/event.hpp"
#include "client_stub/library/replica.hpp"

namespace volley::client {

class OwnShots {
 public:
  /// No more shots are predicted while this many are being tracked.
  static constexpr std::size_t max_waiting = 2048;

  /// `replica` must outlive this object.
  explicit OwnShots(const Replica& replica) : replica_(replica), game_(replica.game()) {}

  /// Records the arm's next shot, or updates it when the prediction is replayed. `launch` has no
  /// id.
  /// Returns false if the pool is foreseen to refuse all of it.
  bool predict(std::uint8_t life, const Arm& arm, const Launch& launch);

  /// Matches a bullet from the server to the predicted shot that it replaces, if there is one.
  void match_bullet(const wire::Revision& bullet);
  /// Confirms or refuses the shots that the server fired between two own states. Call it before
  /// replaying the prediction.
  void resolve(const wire::Own& before, const wire::Own& now, Tick tick);
  /// Refuses the shots that can no longer happen, and forgets finished ones. Call it after
  /// replaying the prediction.
  void expire(const wire::Own& own, Tick tick, std::optional<Tick> complete_tick);
  void refuse_all(ShotEvent::Kind reason);

  /// Calls `visit(flight, id)` for each pellet that the server has yet to send. The id is its
  /// shot's.
  template <class Visit>
  void for_each_flight(Visit visit) const {
    for (const Shot& shot : shots_) {
      if (shot.is_matched() || shot.is_withdrawn) continue;
      for (std::size_t pellet = 0; pellet < shot.pellets; ++pellet)
        visit(shot.pellet(pellet, game_), LifeId{shot.serial});
    }
  }

  /// The pending events. The caller removes those that it has read.
  [[nodiscard]] std::vector<ShotEvent>& events() { return events_; }

 private:
  struct Shot {
    std::uint32_t serial = 0;
    std::uint8_t life = 0;
    WeaponIndex weapon = 0;
    std::uint16_t number = 0;  // `Arm::shots` before this shot.
    Launch launch;
    /// Set once confirmed: the server had fired the shot by this tick.
    std::optional<Tick> confirmed;
    bool is_refused = false;
    std::uint8_t pellets_sent = 0;  // How many of its pellets the server has sent.
    /// The latest replay did not fire this shot, though a later one may.
    bool is_withdrawn = false;
    std::uint8_t pellets = 0;          // How many of them the pool is foreseen to have room for.
    bool is_foreseen_refusal = false;  // It was reported as refused when it was predicted.

    [[nodiscard]] bool is_matched() const { return pellets_sent > 0; }
    [[nodiscard]] bool is_waiting() const { return !confirmed && !is_refused; }
    [[nodiscard]] Flight pellet(std::size_t index, const Definitions& game) const;
  };

  /// How many of the pellets the pool will have room for.
  [[nodiscard]] std::uint8_t room_for(const Launch& launch) const;
  void announce(Shot& shot);
  void resolve(const Arm& before, const Arm& now, std::uint8_t life, Tick tick);
  void settle(Shot& shot, ShotEvent::Kind verdict, Tick tick);

  const Replica& replica_;
  const Definitions& game_;
  std::vector<Shot> shots_;  // Oldest first.
  std::vector<ShotEvent> events_;
  std::uint32_t next_serial_ = 0;
};

}  // namespace volley::client

// The player's shots from their prediction until the server has refused them or sent their bullets.
#pragma once

#include "client_stub/library/event.hpp"
#include "client_stub/library/flight.hpp"
#include "protocol/wire/records.hpp"

namespace volley::client {

class OwnShots {
 public:
  /// No more are predicted while this many are waiting.
  static constexpr std::size_t max_waiting = 2048;

  /// The game must outlive it.
  explicit OwnShots(const Definitions& game) : game_(game) {}

  /// The arm's next shot is predicted, for the first time or again. The launch has no id.
  void predict(std::uint8_t life, const Arm& arm, const Launch& launch);

  /// A bullet from the player's seat has arrived, and takes the place of its prediction.
  void hand_over(const wire::Revision& bullet);
  /// Settles what the server has fired between two own states. Call it before predicting again.
  void judge(const wire::Own& before, const wire::Own& now, Tick tick);
  /// Call after that. Refuses the shots that can no longer happen, and forgets those that are done.
  void tidy(const wire::Own& own, Tick tick, std::optional<Tick> complete_tick);
  void refuse_all(ShotEvent::Kind reason);

  template <class Visit>
  void for_each_bullet(Instant time, Visit visit) const {
    for (const Shot& shot : shots_) {
      if (shot.is_handed_over() || shot.is_withdrawn) continue;
      // So that it shows in the very frame of the press.
      const Instant shown = time.tick < shot.launch.tick ? Instant{shot.launch.tick} : time;
      for (std::size_t pellet = 0; pellet < shot.launch.fan.pellets; ++pellet) {
        if (auto bullet = shot.pellet(pellet, game_).at(shown, {shot.serial}, game_)) {
          bullet->is_predicted = true;
          visit(*bullet);
        }
      }
    }
  }

  /// The caller takes them away.
  [[nodiscard]] std::vector<ShotEvent>& events() { return events_; }

 private:
  struct Shot {
    std::uint32_t serial = 0;
    std::uint8_t life = 0;
    WeaponIndex weapon = 0;
    std::uint16_t number = 0;  // The arm's count before it.
    Launch launch;
    /// The server had fired it by this tick.
    std::optional<Tick> confirmed;
    bool is_refused = false;
    std::uint8_t pellets_sent = 0;  // By the server.
    /// The latest prediction has no such shot, though a later one may.
    bool is_withdrawn = false;

    [[nodiscard]] bool is_handed_over() const { return pellets_sent > 0; }
    [[nodiscard]] bool is_waiting() const { return !confirmed && !is_refused; }
    [[nodiscard]] Flight pellet(std::size_t index, const Definitions& game) const;
  };

  void judge(const Arm& before, const Arm& now, std::uint8_t life, Tick tick);
  void settle(Shot& shot, ShotEvent::Kind verdict, Tick tick);

  const Definitions& game_;
  std::vector<Shot> shots_;  // Oldest first.
  std::vector<ShotEvent> events_;
  std::uint32_t next_serial_ = 0;
};

}  // namespace volley::client

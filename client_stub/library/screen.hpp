// What to draw in this frame.
//
// The local player and all bullets are shown at the predicted time, so a bullet that misses on the
// screen misses on the server. Other players and enemies are shown a little in the past, and the
// server rewinds to that time to judge the local player's shots.
#pragma once

#include "client_stub/library/clock.hpp"
#include "client_stub/library/forecast.hpp"
#include "client_stub/library/prediction.hpp"
#include "client_stub/library/replica.hpp"

namespace volley::client {

/// A view into a `Client`, valid until the next call on that client.
class Screen {
 public:
  Screen(const Replica& replica, const Prediction& prediction, const Clock& clock)
      : replica_(replica),
        prediction_(prediction),
        own_time_(clock.now()),
        enemy_time_(clock.remote_time(replica.game().max_enemy_rewind_ticks)),
        player_time_(clock.remote_time(replica.game().max_player_rewind_ticks)) {}

  [[nodiscard]] Instant own_time() const { return own_time_; }
  [[nodiscard]] Instant entity_time() const { return enemy_time_; }
  [[nodiscard]] Instant player_time() const { return player_time_; }

  [[nodiscard]] Stance own() const { return prediction_.stance(own_time_); }

  /// Returns `nullopt` for a player who is out of view.
  [[nodiscard]] std::optional<Stance> stance_of(const Player& player) const {
    const Definitions& game = replica_.game();
    if (!replica_.sees(player)) return std::nullopt;
    return player.pose.seat == game.own_seat ? own() : player.track.at(player_time_, game);
  }

  /// Calls `visit(player, stance)` for each player in view, including the local one.
  template <class Visit>
  void for_each_player(Visit visit) const {
    for (const Player& player : replica_.players()) {
      if (const auto stance = stance_of(player)) visit(player, *stance);
    }
  }

  /// Visits each `Entity`.
  template <class Visit>
  void for_each_entity(Visit visit) const {
    replica_.entities().for_each_smoothed([this](EntityKindIndex kind) { return time_of(kind); },
                                          replica_.game().arena, visit);
  }
  /// Returns `nullopt` if it is not shown.
  [[nodiscard]] std::optional<Entity> find_entity(EntityId id) const {
    for (const Instant time : {enemy_time_, own_time_}) {
      const auto entity = replica_.entities().find(id, time, replica_.game().arena);
      if (entity && time_of(entity->kind).tick == time.tick) return entity;
    }
    return std::nullopt;
  }

  /// Visits each `Bullet`, the predicted ones last. A sword or a cone is where its owner is shown.
  /// A beam is left out, since it is shown as a flash.
  template <class Visit>
  void for_each_bullet(Visit visit) const {
    const std::optional<Forecast> blockers = forecast();
    replica_.bullets().for_each_flight(own_time_.tick, [&](const Flight& flight, LifeId id) {
      if (const std::optional<Bullet> bullet = shown(flight, id, own_time_, blockers))
        visit(*bullet);
    });
    for_each_predicted_bullet(blockers, visit);
  }

  // The parts of `for_each_bullet`, for a caller that keeps results from frame to frame.

  /// Returns `nullopt` if there is no blocker.
  [[nodiscard]] std::optional<Forecast> forecast() const;
  [[nodiscard]] std::optional<Bullet> shown(const Flight& flight, LifeId id, Instant time,
                                            const std::optional<Forecast>& blockers) const {
    std::optional<Bullet> bullet =
        blockers ? blockers->at(flight, time, id) : flight.at(time, id, replica_.game());
    if (bullet && bullet->motion->beam != Beam::none) bullet.reset();
    if (bullet && is_attached(bullet->motion->movement)) {
      if (const std::optional<Stance> owner = owner_of(flight)) {
        attach_to(*bullet, *owner);
      } else {
        bullet.reset();
      }
    }
    return bullet;  // From one place, so that it is not copied, which would double a frame's time.
  }
  template <class Visit>
  void for_each_predicted_bullet(const std::optional<Forecast>& blockers, Visit visit) const {
    prediction_.shots().for_each_flight([&](const Flight& flight, LifeId id) {
      // Clamped to the launch, so that the shot shows in the same frame as the press.
      const Instant time =
          own_time_.tick < flight.course.tick ? Instant{flight.course.tick} : own_time_;
      std::optional<Bullet> bullet = shown(flight, id, time, blockers);
      if (!bullet) return;
      bullet->is_predicted = true;
      visit(std::as_const(*bullet));
    });
  }

  /// Returns where a beam of the local player's ends: at a wall, a blocker, or a target as it is
  /// shown.
  [[nodiscard]] Vec end_of_beam(const Motion& motion, Vec from, Angle angle) const;

 private:
  // A blocker is shown where it stops the player and the bullets.
  [[nodiscard]] Instant time_of(EntityKindIndex kind) const {
    return replica_.game().entity_kinds[kind].blocks.any() ? own_time_ : enemy_time_;
  }
  [[nodiscard]] std::optional<Stance> owner_of(const Flight& flight) const {
    const EntityId anchor = flight.course.anchor;
    if (flight.seat == replica_.game().own_seat && !replica_.is_entitys(flight.seat, anchor))
      return own();
    return replica_.find_owner(flight.seat, anchor, player_time_, enemy_time_);
  }

  const Replica& replica_;
  const Prediction& prediction_;
  Instant own_time_;
  Instant enemy_time_;
  Instant player_time_;
};

}  // namespace volley::client

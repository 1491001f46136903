// Turns the screen's bullets into the C API's.
#pragma once

#include <array>
#include <cmath>

#include "client_stub/c_api/game_lists.hpp"

namespace volley::client::c_api {

/// `VOLLEY_OWN`, `VOLLEY_HOSTILE` or neither, for a player's seat or a bullet's.
[[nodiscard]] std::uint8_t allegiance_flags(Seat seat, const Replica& replica);

/// For one frame.
class BulletItems {
 public:
  /// What a bullet's `seat` and `flags` depend on.
  struct Shooter {
    std::uint8_t flags = 0;
    bool has_left = false;
    std::optional<Tick> joined;

    friend bool operator==(const Shooter&, const Shooter&) = default;
  };
  using Shooters = std::array<Shooter, no_seat + 1>;

  BulletItems(const Replica& replica, Instant time);

  [[nodiscard]] const Shooters& shooters() const { return shooters_; }
  [[nodiscard]] float seconds_of(std::int32_t age) const {
    return (static_cast<float>(age) + into_tick_) * tick_seconds_;
  }

  [[nodiscard]] volley_bullet of(const Bullet& bullet) const {
    const Motion& motion = *bullet.motion;
    const Shooter& shooter = shooters_[bullet.seat];
    // The rules can fire for a player as they join, which is before their first tick.
    const bool has_left =
        shooter.has_left || (shooter.joined && bullet.course_tick + 1 < *shooter.joined);
    const Seat seat = has_left && !bullet.is_predicted ? no_seat : bullet.seat;
    return {.x = units(bullet.position.x),
            .y = units(bullet.position.y),
            .angle = radians(bullet.angle),
            .radius = units(motion.radius),
            .speed = std::sqrt(static_cast<float>(dot(bullet.step, bullet.step))) *
                     (tick_rate_ / Fixed::one),
            .height = units(bullet.height),
            .length = units(motion.movement == Movement::cone ? motion.extent : motion.blade),
            .arc = radians(motion.arc),
            .age = seconds_of(bullet.age),
            .id = bullet.id.value,
            .kind = bullet.kind,
            .seat = public_seat(seat),
            .phase = bullet.phase,
            .movement = static_cast<std::uint8_t>(motion.movement),
            .flags = static_cast<std::uint16_t>(shooters_[seat].flags |
                                                (bullet.is_predicted ? VOLLEY_PREDICTED : 0))};
  }

 private:
  Shooters shooters_{};
  float tick_rate_;
  float tick_seconds_;
  float into_tick_;
};

/// The client must have a replica and a local player.
void list_bullets(const Client& client, List<volley_bullet>& list);

}  // namespace volley::client::c_api

// Teams: who can hurt whom, and who counts as a foe.
#pragma once

#include <optional>

#include "protocol/motion/limits.hpp"

namespace volley {

/// Those of one side cannot hurt each other. One byte, so that a grid can mark each cell with one.
using Side = std::uint8_t;
constexpr Side no_side = 0;
/// Of crates and the like, which all can hurt and none seeks out.
constexpr Side neutral_side = 253;
constexpr Side enemy_side = 254;

struct Allegiance {
  Side side = no_side;
  /// The same as `side`, except under friendly fire: then a teammate can be hit but is no foe.
  Side team = no_side;

  [[nodiscard]] static constexpr Allegiance of_enemies() { return {enemy_side, enemy_side}; }
  [[nodiscard]] static constexpr Allegiance neutral() { return {neutral_side, neutral_side}; }
  [[nodiscard]] static constexpr Allegiance of_team(Team team) {
    const auto together = static_cast<Side>(max_seats + 1 + team);
    return {together, together};
  }

  /// `team` is nullopt in a game without teams.
  [[nodiscard]] static Allegiance of_player(Seat seat, std::optional<Team> team,
                                            bool friendly_fire) {
    const auto alone = static_cast<Side>(seat + 1);
    const auto together = team ? of_team(*team).team : alone;
    return {friendly_fire ? alone : together, together};
  }

  /// For the bullets of a player who has left, which must not spare whoever takes the seat.
  [[nodiscard]] Allegiance without_seat() const {
    const auto kept = [](Side one) { return one > max_seats ? one : no_side; };
    return {kept(side), kept(team)};
  }

  [[nodiscard]] bool is_foe_of(Allegiance other) const {
    return team != other.team && other.team != neutral_side;
  }

  /// What a launch has in place of a seat if no player owns the bullet: `no_seat` for the enemies,
  /// and otherwise the team, which is above any seat.
  [[nodiscard]] Seat unowned_seat() const { return team == enemy_side ? no_seat : team; }
  /// The reverse. A neutral's bullets are of no side, so that they hit other neutrals too.
  [[nodiscard]] static Allegiance of_unowned(Seat seat) {
    if (seat == no_seat) return of_enemies();
    return {seat == neutral_side ? no_side : seat, seat};
  }

  friend bool operator==(Allegiance, Allegiance) = default;
};

}  // namespace volley

// Teams: who can hurt whom, and who counts as a foe.
#pragma once

#include <optional>

#include "protocol/motion/limits.hpp"

namespace volley::sim {

/// Those of one side cannot hurt each other. One byte, so that a grid can mark each cell with one.
using Side = std::uint8_t;
constexpr Side no_side = 0;
constexpr Side enemy_side = 254;

struct Allegiance {
  Side side = no_side;
  /// The same as `side`, except under friendly fire: then a teammate can be hit but is no foe.
  Side team = no_side;

  [[nodiscard]] static constexpr Allegiance of_enemies() { return {enemy_side, enemy_side}; }

  /// `team` is nullopt in a game without teams.
  [[nodiscard]] static Allegiance of_player(Seat seat, std::optional<Team> team,
                                            bool friendly_fire) {
    const auto alone = static_cast<Side>(seat + 1);
    const auto together = team ? static_cast<Side>(max_seats + 1 + *team) : alone;
    return {friendly_fire ? alone : together, together};
  }

  /// For the bullets of a player who has left, which must not spare whoever takes the seat.
  [[nodiscard]] Allegiance without_seat() const {
    const auto kept = [](Side one) { return one > max_seats ? one : no_side; };
    return {kept(side), kept(team)};
  }

  [[nodiscard]] bool is_foe_of(Allegiance other) const { return team != other.team; }
};

}  // namespace volley::sim

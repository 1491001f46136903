// Where in the arena entities spawn, and when they are about to leave it.
#pragma once

#include <span>

#include "server/sim/world.hpp"

namespace volley::sim {

/// Returns a random point in one of the places that the team may use, or anywhere if there are
/// none. If it finds none there where a body of that radius is clear of the walls, it returns the
/// nearest such point outside them.
[[nodiscard]] Vec choose_point(World& world, std::span<const Place> places, Fixed radius,
                               std::optional<Team> team = std::nullopt);

/// Like `choose_point` for the players' places, but away from living players if any place is free.
[[nodiscard]] Vec choose_player_point(World& world, Team team);

/// Whether the step takes a body of that radius up to an edge of the arena, or past it.
[[nodiscard]] inline bool would_leave(const Arena& arena, Vec position, Vec step, Fixed radius) {
  const auto leaves = [radius](Fixed from, Fixed way, Fixed side) {
    return (way.raw < 0 && from + way < radius) || (way.raw > 0 && from + way >= side - radius);
  };
  return leaves(position.x, step.x, arena.size().x) || leaves(position.y, step.y, arena.size().y);
}

}  // namespace volley::sim

// Where in the arena entities spawn, and when they are about to leave it.
#pragma once

#include <span>

#include "protocol/motion/open_place.hpp"
#include "server/sim/world.hpp"

namespace volley::sim {

/// Returns a random point in one of the places that the team may use, or anywhere if there are
/// none. If it finds none there where a body of that radius is clear of the walls, it returns the
/// nearest such point outside them.
[[nodiscard]] Vec choose_point(World& world, std::span<const Place> places, Fixed radius,
                               std::optional<Team> team = std::nullopt);

/// Like `choose_point` for the players' places, but away from living players if any place is free.
[[nodiscard]] Vec choose_player_point(World& world, Team team, Fixed radius);

/// Returns the nearest place in the arena for a body of that radius, or nullopt if it fits nowhere.
[[nodiscard]] std::optional<Vec> open_place_for(const World& world, Fixed radius, Vec point);
/// The same for a kind of entity. One that neither walks nor is picked up may stand anywhere.
[[nodiscard]] std::optional<Vec> open_place_for(const World& world, const EntityKind& kind,
                                                Vec point);

/// Whether the step takes a body of that radius up to an edge of the arena, or past it.
[[nodiscard]] inline bool would_leave(const Arena& arena, Vec position, Vec step, Fixed radius) {
  const auto leaves = [radius](Fixed from, Fixed way, Fixed side) {
    return (way.raw < 0 && from + way < radius) || (way.raw > 0 && from + way >= side - radius);
  };
  return leaves(position.x, step.x, arena.size().x) || leaves(position.y, step.y, arena.size().y);
}

}  // namespace volley::sim

// Chooses where something appears.
#pragma once

#include <span>

#include "server/sim/world.hpp"

namespace volley::sim {

/// A random point in one of the places that the team may use, or anywhere if there are none. It
/// tries for one where a body of that radius is clear of the walls.
[[nodiscard]] Vec choose_point(World& world, std::span<const Place> places, Fixed radius,
                               std::optional<Team> team = std::nullopt);

}  // namespace volley::sim

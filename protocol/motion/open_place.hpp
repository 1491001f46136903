// Finds where a body can stand that was put inside a wall.
#pragma once

#include "protocol/motion/obstacles.hpp"

namespace volley {

/// Returns the lattice point `wanted` if a body of that radius overlaps no obstacle there.
/// Otherwise returns the nearest one where it touches none, or nullopt if the search finds no such
/// place.
[[nodiscard]] std::optional<Vec> nearest_open_place(const Obstacles& obstacles, Vec wanted,
                                                    Fixed radius);
/// The same for a bullet, which only the walls keep out.
[[nodiscard]] std::optional<Vec> nearest_open_point(const Arena& arena, Vec wanted);

}  // namespace volley

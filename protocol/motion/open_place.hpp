// Finds where a body can stand that was put inside a wall.
#pragma once

#include "protocol/motion/arena.hpp"

namespace volley {

/// Returns the lattice point `wanted` if a body of that radius overlaps no wall there. Otherwise
/// returns the nearest one where it touches none, or nullopt if the search finds no such place.
[[nodiscard]] std::optional<Vec> nearest_open_place(const Arena& arena, Vec wanted, Fixed radius);

}  // namespace volley

// The entities that a level's map starts it with.
#pragma once

#include "server/sim/world.hpp"

namespace volley::sim {

/// The placement that an entity came from, if any. Every kind that a map places has this column.
struct Placed {
  std::optional<std::uint32_t> object;  // An index into `Game::objects`.
};

[[nodiscard]] bool is_placed_by_map(const Game& game, KindIndex kind);

/// Gives a new entity its object, and the fields that this sets.
void apply_placement(Entity entity, const Placement& placement);

/// For all but the pickups, which come with their spots.
void place_map_entities(World& world);

}  // namespace volley::sim

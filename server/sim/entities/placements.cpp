#include "server/sim/entities/placements.hpp"

#include "server/sim/entities/lifecycle.hpp"
#include "server/sim/entities/parts/fields.hpp"
#include "server/sim/entities/parts/ownership.hpp"
#include "server/sim/entities/places.hpp"

namespace volley::sim {

bool is_placed_by_map(const Game& game, KindIndex kind) {
  return std::ranges::count(game.placements, kind, &Placement::kind) > 0 ||
         std::ranges::any_of(game.pickup_spots, [kind](const PickupSpot& spot) {
           return spot.kind == kind && spot.placement;
         });
}

void apply_placement(Entity entity, const Placement& placement) {
  entity.get<Placed>().object = placement.object;
  std::ranges::copy(placement.fields, parts::Fields::of(entity).begin());
}

void place_map_entities(World& world) {
  for (const Placement& placement : world.game.placements) {
    const auto place =
        open_place_for(world, world.game.entities[placement.kind], placement.position);
    if (const Entity entity =
            spawn_entity(world, placement.kind, place.value_or(placement.position))) {
      apply_placement(entity, placement);
      if (placement.team) parts::Ownership::set_team(world, entity, *placement.team);
    }
  }
}

}  // namespace volley::sim

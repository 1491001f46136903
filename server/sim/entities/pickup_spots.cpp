#include "server/sim/entities/pickup_spots.hpp"

#include "server/sim/entities/parts/pickup.hpp"
#include "server/sim/entities/placements.hpp"
#include "server/sim/entities/places.hpp"

namespace volley::sim {

void refill_pickup_spots(World& world) {
  for (std::uint32_t index = 0; index < world.spot_waits.size(); ++index) {
    std::int32_t& wait_ticks = world.spot_waits[index];
    if (wait_ticks == 0) continue;
    if (--wait_ticks > 0) continue;
    const auto& [kind, place, placement] = world.game.pickup_spots[index];
    const Vec point = choose_point(world, {&place, 1}, Fixed::units(1));
    if (const Entity pickup = spawn_entity(world, kind, point)) {
      pickup.get<parts::Pickup::State>().spot = index;
      if (placement) apply_placement(pickup, *placement);
    } else {
      wait_ticks = world.game.entities[kind].find_part<parts::Pickup>()->respawn_ticks();
    }
  }
}

}  // namespace volley::sim

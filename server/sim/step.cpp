#include "server/sim/step.hpp"

#include "server/sim/bullets.hpp"
#include "server/sim/contacts.hpp"
#include "server/sim/hits.hpp"
#include "server/sim/players.hpp"

namespace volley::sim {

void step(World& world, const TickInput& input) {
  world.tick = world.tick + 1;
  world.events.clear();

  apply_input(world, input);
  move_players(world);
  move_bullets_and_list_contacts(world);
  apply_hits(world);
  retire_expired_bullets(world);
  fire_weapons(world);
  if (world.rules != nullptr) world.rules->on_tick(world);
  end_drained_pools(world);
}

}  // namespace volley::sim

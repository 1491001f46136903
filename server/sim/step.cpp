#include "server/sim/step.hpp"

#include "server/sim/appointments.hpp"
#include "server/sim/chains.hpp"
#include "server/sim/contacts.hpp"
#include "server/sim/enemies.hpp"
#include "server/sim/hits.hpp"
#include "server/sim/pickups.hpp"
#include "server/sim/players.hpp"
#include "server/sim/waves.hpp"

namespace volley::sim {

void step(World& world, const TickInput& input) {
  const bool is_paused = world.is_paused;
  if (!std::exchange(world.holds_events, is_paused)) world.events.clear();
  if (world.rules != nullptr) world.rules->before_input(world, input);
  apply_input(world, input);
  if (world.rules != nullptr) world.rules->after_input(world, input);
  if (is_paused) {
    end_drained_pools(world);
    return;
  }

  world.tick = world.tick + 1;
  world.deferrals = input.deferrals;
  move_players(world);
  move_enemies(world);
  move_pickups(world);
  move_bullets_and_list_contacts(world);

  apply_hits(world);
  keep_appointments(world);
  advance_chains(world);
  run_pickups(world);
  run_waves(world);
  run_enemies(world);
  fire_players_weapons(world);
  if (world.rules != nullptr) world.rules->on_tick(world);

  retire_orphans(world);
  end_drained_pools(world);
  note_changed_enemies(world);
  note_new_pickups(world);
  world.deferrals = {};
}

}  // namespace volley::sim

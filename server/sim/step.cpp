#include "server/sim/step.hpp"

#include "server/sim/bullets/chains.hpp"
#include "server/sim/bullets/deferred_actions.hpp"
#include "server/sim/collision/broad_phase.hpp"
#include "server/sim/collision/hits.hpp"
#include "server/sim/entities/enemies.hpp"
#include "server/sim/entities/pickups.hpp"
#include "server/sim/entities/players.hpp"
#include "server/sim/entities/waves.hpp"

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
  run_deferred_actions(world);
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

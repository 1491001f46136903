#include "server/sim/step.hpp"

#include "server/sim/bullets/chains.hpp"
#include "server/sim/bullets/deferred_actions.hpp"
#include "server/sim/collision/broad_phase.hpp"
#include "server/sim/collision/hits.hpp"
#include "server/sim/entities/passes.hpp"
#include "server/sim/entities/pickup_spots.hpp"
#include "server/sim/entities/placements.hpp"
#include "server/sim/entities/players.hpp"
#include "server/sim/entities/sensors.hpp"
#include "server/sim/entities/shots.hpp"
#include "server/sim/entities/waves.hpp"

namespace volley::sim {
namespace {

// The calls that are given `rules` work through what the pass before them has listed. No other
// call can run a script.
void play_tick(World& world, Rules& rules) {
  respawn_players(world);
  move_entities(world);
  index_targets(world);
  world.navigation.advance(world.targets, world.tick);
  run_entity_actions(world, rules);

  move_bullets_and_list_contacts(world);
  // Before the hits, so that a press can still prevent one.
  report_buttons(world, rules);
  apply_hits(world, rules);
  run_deferred_actions(world, rules);
  advance_chains(world, rules);

  refill_pickup_spots(world);
  for (const auto& pool : world.entities) {
    sense_entities(world, *pool);
    run_entity_actions(world, rules);
  }
  report_visits(world, rules);
  run_waves(world);
  list_touches(world);
  run_entity_actions(world, rules);

  decide_and_fire(world);
  fire_players_weapons(world);
  launch_shots(world, rules);
  run_entity_actions(world, rules);
  keep_entities_in_arena(world);
  run_entity_actions(world, rules);
  rules.on_tick(world);
  settle_attached_bullets(world);
}

}  // namespace

void step(World& world, const TickInput& input, Rules& rules) {
  const bool is_paused = world.is_paused;
  if (!std::exchange(world.holds_events, is_paused)) world.events.clear();
  if (!std::exchange(world.has_placed_entities, true)) place_map_entities(world);
  rules.before_input(world, input);
  apply_input(world, input);
  rules.after_input(world, input);
  if (!is_paused) {
    world.tick = world.tick + 1;
    ++world.age_ticks;
    world.deferrals = input.deferrals;
    play_tick(world, rules);
    world.deferrals = {};
  }
  end_drained_pools(world);
}

void step(World& world, const TickInput& input) {
  Rules none;
  step(world, input, none);
}

}  // namespace volley::sim

// A player's place in the simulation: what lasts from joining to leaving, over their entity's
// lives.
#pragma once

#include "protocol/motion/dash.hpp"
#include "server/sim/entities/entity_ref.hpp"

namespace volley::sim {

/// An index into `World::pools`, which has the bullets of one owner in each.
using PoolIndex = std::uint32_t;

/// What the rules can change of a player's class.
struct Build {
  Fixed radius;
  Health full_health = 0;
};

struct Player {
  /// Their present life. After a death it stays, with no health, until they respawn.
  EntityRef entity;
  Seat seat = 0;
  Team team = 0;
  PoolIndex pool = 0;
  Build build;
  Intent intent;
  Buttons reported_buttons = 0;  // Those that the rules know to be down.
  Dash dash;
  Tick respawn_tick;
  std::int32_t protected_ticks_left = 0;  // The present tick included.
  std::uint8_t lives = 0;                 // How often they have spawned. It wraps.
  std::uint16_t kills = 0;
  std::uint16_t deaths = 0;

  [[nodiscard]] bool is_protected() const { return protected_ticks_left > 0; }
  [[nodiscard]] bool invulnerable() const { return is_protected() || dash.invulnerable(); }
};

}  // namespace volley::sim

// The state of what a room holds besides bullets: players, enemies and pickups.
#pragma once

#include "protocol/motion/drift.hpp"
#include "server/pool/struct_pool.hpp"
#include "server/sim/definitions/game.hpp"

namespace volley::sim {

using PoolIndex = std::uint32_t;

/// Refers to one life of a player, an enemy or a pickup. The default refers to nothing.
struct EntityRef {
  static constexpr std::uint16_t player_kind = max_entity_kinds;

  /// A player's has the seat and the id, in place of a slot and a generation.
  pool::Handle handle;
  std::uint16_t kind = player_kind;

  /// Nothing unless it is a player.
  [[nodiscard]] std::optional<Seat> seat() const {
    return kind == player_kind ? std::optional(static_cast<Seat>(handle.slot)) : std::nullopt;
  }

  friend bool operator==(const EntityRef&, const EntityRef&) = default;
};

struct ActiveEffect {
  Tick end;
  EffectIndex effect = 0;
};

/// What players and enemies have in common.
struct Actor {
  static constexpr std::size_t max_effects = 8;

  EntityId id;
  Health health = 0;
  Angle aim;
  Body body;
  Vec impulse;  // Added to the next move.
  /// `lasting` and the effects together.
  Modifiers stats;
  InlineList<ActiveEffect, max_effects> effects;
  Arms arms;
  Modifiers lasting;

  [[nodiscard]] bool alive() const { return health > 0; }
};

struct Player : Actor {
  Seat seat = 0;
  Team team = 0;
  PoolIndex pool = 0;
  Intent intent;
  Dash dash;
  Tick respawn_tick;
  std::int32_t protected_ticks_left = 0;  // With the present one.
  std::uint8_t lives = 0;                 // Wraps.
  std::uint16_t kills = 0;
  std::uint16_t deaths = 0;

  [[nodiscard]] bool is_protected() const { return protected_ticks_left > 0; }
  [[nodiscard]] bool invulnerable() const { return is_protected() || dash.invulnerable(); }
  [[nodiscard]] EntityRef ref() const { return {.handle = {seat, id.value}}; }
};

struct Enemy : Actor {
  EntityRef quarry;
  bool sees_quarry = false;
  bool is_driven = false;  // The rules have set its stride.
  Tick next_decision;
  std::int32_t touch_wait_ticks = 0;
  Vec stride;  // What it has decided on, before its speed modifier.
  Vec last_remainder;
  /// What the clients were last told. Nothing until the end of its first tick.
  std::optional<EntityState> told;
  Vec told_velocity;
};

struct Pickup {
  EntityState state;  // Where it was, and how it moves on from there.
  Vec position;
  bool is_told = false;
  std::optional<std::uint32_t> spot;
  Tick end;  // Unless it is at a spot.
};

using EnemyPool = pool::StructPool<Enemy>;
using PickupPool = pool::StructPool<Pickup>;

}  // namespace volley::sim

#include "server/sim/pickups.hpp"

#include <utility>

#include "server/sim/effects.hpp"
#include "server/sim/places.hpp"
#include "server/sim/weapons.hpp"

namespace volley::sim {
namespace {

// False, with nothing changed, if it is of no use to the player.
bool give(World& world, const PickupKind& kind, const EntityRef& to) {
  Actor* player = world.actor(to);
  if (player == nullptr) return false;
  const Health missing =
      world.game.player.health - std::min(player->health, world.game.player.health);
  const Health healed = std::min(kind.heal, missing);
  const bool armed = kind.weapon && give_weapon(world.game, *player, *kind.weapon);
  const bool may_be_useless =
      (kind.heal > 0 || kind.weapon) && !kind.effect && kind.modifiers == Modifiers{};
  if (may_be_useless && healed == 0 && !armed) return false;

  player->health += healed;
  if (kind.effect) apply_effect(world, to, *kind.effect);
  add_modifiers(world, to, kind.modifiers);
  return true;
}

bool is_taken(World& world, const PickupKind& kind, const Pickup& pickup) {
  const Vec position = pickup.state.origin;
  bool taken = false;
  world.targets.for_each_player_touching(position, kind.radius, [&](const Target& player) {
    taken = taken || (world.game.arena.can_see(position, player.position) &&
                      give(world, kind, player.actor));
  });
  return taken;
}

EntityRef ref_to(const World& world, std::size_t kind, pool::Handle handle) {
  return {handle, static_cast<std::uint16_t>(world.game.enemies.size() + kind)};
}

void end_pickups(World& world, std::size_t index) {
  const PickupKind& kind = world.game.pickups[index];
  PickupPool& pool = *world.pickups[index];
  for (pool::Row row = 0; row < pool.size();) {
    const Pickup& pickup = pool[row];
    if (!is_taken(world, kind, pickup) && (pickup.spot || world.tick < pickup.end)) {
      ++row;
      continue;
    }
    if (pickup.spot) world.spot_waits[*pickup.spot] = kind.respawn_ticks;
    world.events.removals.push_back({pickup.state.id, ref_to(world, index, pool.handle_at(row))});
    pool.release(pool.handle_at(row));
  }
}

// True as the wait runs out.
bool count_down(std::int32_t& wait) { return std::exchange(wait, std::max(wait - 1, 0)) == 1; }

void refill_spots(World& world) {
  for (std::uint32_t index = 0; index < world.spot_waits.size(); ++index) {
    if (!count_down(world.spot_waits[index])) continue;
    const PickupSpot& spot = world.game.pickup_spots[index];
    const PickupKind& kind = world.game.pickups[spot.pickup];
    const Vec point = choose_point(world, {&spot.place, 1}, Fixed::units(1));
    if (const auto pickup = spawn_pickup(world, spot.pickup, point)) {
      world.pickups[spot.pickup]->get(pickup->handle)->spot = index;
    } else {
      world.spot_waits[index] = kind.respawn_ticks;
    }
  }
}

}  // namespace

std::optional<EntityRef> spawn_pickup(World& world, std::size_t kind, Vec position) {
  const pool::Taken taken = world.pickups[kind]->take(
      pool::Cap::hard,
      {.state = {.id = world.new_entity_id(),
                 .tick = world.tick,
                 .origin = world.game.arena.snap(position),
                 .kind = static_cast<EntityKindIndex>(ref_to(world, kind, {}).kind)},
       .end = world.tick + world.game.pickups[kind].lifetime_ticks});
  if (taken.refusal) return std::nullopt;
  return ref_to(world, kind, taken.handle);
}

void drop_pickups(World& world, const EnemyKind& enemy, Vec position) {
  for (const Drop& drop : enemy.drops) {
    if (world.random.between(0, Ratio::one - 1) < drop.chance.raw) {
      spawn_pickup(world, drop.pickup, position);
    }
  }
}

void run_pickups(World& world) {
  refill_spots(world);
  for (std::size_t index = 0; index < world.pickups.size(); ++index) {
    const PickupKind& kind = world.game.pickups[index];
    end_pickups(world, index);
    if (!count_down(world.pickup_waits[index])) continue;
    world.pickup_waits[index] = kind.every_ticks.value_or(0);
    spawn_pickup(world, index, choose_point(world, {}, kind.radius));
  }
}

void note_new_pickups(World& world) {
  for (std::size_t kind = 0; kind < world.pickups.size(); ++kind) {
    PickupPool& pool = *world.pickups[kind];
    for (pool::Row row = 0; row < pool.size(); ++row) {
      if (std::exchange(pool[row].is_told, true)) continue;
      world.events.changes.push_back(ref_to(world, kind, pool.handle_at(row)));
    }
  }
}

}  // namespace volley::sim

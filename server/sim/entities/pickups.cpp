#include "server/sim/entities/pickups.hpp"

#include <utility>

#include "server/sim/entities/effects.hpp"
#include "server/sim/entities/places.hpp"
#include "server/sim/entities/weapons.hpp"

namespace volley::sim {
namespace {

Health healing_for(const World& world, const PickupKind& kind, const Actor& player) {
  const Health full = world.game.player.health;
  return std::min<Health>(kind.heal, full - std::min(player.health, full));
}

bool is_of_use(const World& world, const PickupKind& kind, Actor player) {
  const bool only_heals_or_arms = (kind.heal > 0 || kind.weapon) && !kind.effect &&
                                  kind.modifiers == Modifiers{} && kind.script.file.empty();
  return !only_heals_or_arms || healing_for(world, kind, player) > 0 ||
         (kind.weapon && give_weapon(world.game, player, *kind.weapon));
}

// False, with nothing changed, if it is of no use to the player or the rules say no.
bool give(World& world, const EntityRef& pickup, const PickupKind& kind, const EntityRef& to) {
  Actor* player = world.actor(to);
  if (player == nullptr || !is_of_use(world, kind, *player)) return false;
  if (world.rules != nullptr && !world.rules->on_pickup(world, to.seat().value_or(0), pickup))
    return false;
  if (!player->alive()) return true;
  player->health += healing_for(world, kind, *player);
  if (kind.weapon) give_weapon(world.game, *player, *kind.weapon);
  if (kind.effect) apply_effect(world, to, *kind.effect);
  add_modifiers(world, to, kind.modifiers);
  return true;
}

bool is_taken(World& world, const EntityRef& pickup, const PickupKind& kind, Vec position) {
  bool taken = false;
  world.targets.for_each_player_touching(position, kind.radius, [&](const Target& player) {
    taken = taken || (world.pickup(pickup) != nullptr &&
                      world.game.arena.can_see(position, player.position) &&
                      give(world, pickup, kind, player.actor));
  });
  return taken;
}

EntityRef ref_to(const World& world, std::size_t kind, pool::Handle handle) {
  return {handle, static_cast<std::uint16_t>(world.game.enemies.size() + kind)};
}

// From the last row, so that whatever the rules release meanwhile, none is passed over.
void end_pickups(World& world, std::size_t index) {
  PickupPool& pool = *world.pickups[index];
  for (pool::Row row = pool.size(); (row = std::min(row, pool.size())) > 0; --row) {
    const Pickup& pickup = pool[row - 1];
    const EntityRef ref = ref_to(world, index, pool.handle_at(row - 1));
    const bool is_old = !pickup.spot && world.tick >= pickup.end;
    if (is_taken(world, ref, world.game.pickups[index], pickup.position) || is_old)
      release_pickup(world, ref);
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
  const PickupKind& definition = world.game.pickups[kind];
  position = world.game.arena.snap(position);
  const pool::Taken taken = world.pickups[kind]->take(
      pool::Cap::hard,
      {.state = {.id = world.new_entity_id(),
                 .tick = world.tick,
                 .origin = position,
                 .kind = static_cast<EntityKindIndex>(ref_to(world, kind, {}).kind)},
       .position = position,
       .end = world.tick + definition.lifetime_ticks});
  if (taken.refusal) return std::nullopt;
  const EntityRef ref = ref_to(world, kind, taken.handle);
  if (world.rules != nullptr && !definition.script.file.empty()) world.rules->note_begun(ref);
  return ref;
}

void release_pickup(World& world, const EntityRef& ref) {
  const Pickup* pickup = world.pickup(ref);
  if (pickup == nullptr) return;
  const std::size_t kind = ref.kind - world.enemies.size();
  if (pickup->spot)
    world.spot_waits[*pickup->spot] = std::max(world.game.pickups[kind].respawn_ticks, 1);
  if (world.rules != nullptr) world.rules->note_ending(ref, pickup->position);
  world.events.removals.push_back({pickup->state.id, ref});
  world.pickups[kind]->release(ref.handle);
}

void set_pickup_course(const World& world, Pickup& pickup, Vec from, Angle heading, Fixed speed) {
  pickup.state.tick = world.tick;
  pickup.position = pickup.state.origin = world.game.arena.snap(from);
  pickup.state.heading = EntityState::nearest_heading(heading);
  pickup.state.speed = drift_speed(speed);
  pickup.is_told = false;
}

void move_pickups(World& world) {
  for (const auto& pool : world.pickups) {
    for (pool::Row row = 0; row < pool->size(); ++row) {
      Pickup& pickup = (*pool)[row];
      const EntityState& state = pickup.state;
      if (state.speed == Fixed{}) continue;
      pickup.position =
          drifted(state.origin, state.velocity(), world.tick - state.tick, world.game.arena);
      if (world.tick - state.tick >= EntityState::max_age_ticks)
        set_pickup_course(world, pickup, pickup.position, state.heading, state.speed);
    }
  }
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

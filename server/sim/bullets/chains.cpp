#include "server/sim/bullets/chains.hpp"

#include "server/sim/collision/hits.hpp"

namespace volley::sim {
namespace {

// False if the hit set cannot grow, which ends the chain.
bool land_on(World& world, Chain& chain, const Target& target) {
  chain.bullet.position = target.position;
  chain.last_target = target.actor;
  chain.next_jump = world.tick + chain.delay_ticks;
  return remember(world.hit_sets, chain.hit_set, target.id, world.tick, std::nullopt);
}

// False once the chain is over.
bool jump(World& world, Chain& chain) {
  const Actor* last = world.actor(chain.last_target);
  const Vec from = last != nullptr ? last->body.position : chain.bullet.position;
  const Target* next = world.targets.nearest_foe(
      from, std::min(chain.range, chain.range_left), world.allegiance_of(chain.bullet),
      [&](const Target& target) {
        return target.can_be_hit() &&
               !remembers(world.hit_sets, chain.hit_set, target.id, world.tick) &&
               world.game.arena.can_see(from, target.position);
      });
  if (next == nullptr) return false;

  chain.range_left = chain.range_left - length_of(next->position - from);
  chain.strength = chain.strength * chain.kept;
  const bool goes_on = --chain.jumps_left > 0 && land_on(world, chain, *next);
  add_flash(world, Flash::Shape::beam, chain.bullet.kind, from, next->position);
  strike(world, chain.bullet, *next, chain.strength.of_damage(chain.damage));
  return goes_on;
}

}  // namespace

void start_chain(World& world, Chain chain, const Target& first) {
  if (land_on(world, chain, first) && !world.chains.take(pool::Cap::hard, chain).refusal) {
    ++world.pools[chain.bullet.ref.pool]->chains;
  } else {
    release_hit_set(world.hit_sets, chain.hit_set);
  }
}

void advance_chains(World& world) {
  for (pool::Row row = 0; row < world.chains.size();) {
    Chain& chain = world.chains[row];
    if (world.tick < chain.next_jump) {
      ++row;
    } else if (!jump(world, chain)) {
      --world.pools[chain.bullet.ref.pool]->chains;
      release_hit_set(world.hit_sets, chain.hit_set);
      world.chains.release(world.chains.handle_at(row));
    }
  }
}

}  // namespace volley::sim

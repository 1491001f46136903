#include "server/sim/bullets/chains.hpp"

#include "server/sim/collision/hits.hpp"

namespace volley::sim {
namespace {

// Returns false if the hit set cannot grow, which ends the chain.
bool land_on(World& world, Chain& chain, const Target& target) {
  chain.bullet.position = target.position;
  chain.last_target = target.entity;
  chain.next_jump = world.tick + chain.delay_ticks;
  return remember(world.hit_sets, chain.hit_set, target.id, world.tick, std::nullopt);
}

// Returns false once the chain is over.
bool jump(World& world, Rules& rules, Chain& chain) {
  const Entity last = world.find_in_play(chain.last_target);
  const Vec from = last ? last.position() : chain.bullet.position;
  const Target* next = world.targets.nearest_foe(
      from, std::min(chain.range, chain.range_left), world.allegiance_of(chain.bullet),
      [&](const Target& target) {
        return target.can_be_hit() &&
               !remembers(world.hit_sets, chain.hit_set, target.id, world.tick) &&
               world.obstacles.can_see(from, target.position,
                                       world.allegiance_of(chain.bullet).side);
      });
  if (next == nullptr) return false;

  chain.range_left = chain.range_left - length_of(next->position - from);
  chain.strength = chain.strength * chain.kept;
  const bool goes_on = --chain.jumps_left > 0 && land_on(world, chain, *next);
  add_flash(world, Flash::Shape::beam, chain.bullet.kind, from, next->position);
  strike(world, rules, chain.bullet, *next, chain.strength.of_damage(chain.damage));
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

void advance_chains(World& world, Rules& rules) {
  std::vector<pool::Handle>& waiting = world.scratch.chains;
  waiting.clear();
  for (pool::Row row = 0; row < world.chains.size(); ++row)
    waiting.push_back(world.chains.handle_at(row));

  // The list loses a chain as the pool does, which keeps the order that replays have.
  for (std::size_t at = 0; at < waiting.size();) {
    Chain& chain = *world.chains.get(waiting[at]);
    if (world.tick < chain.next_jump) {
      ++at;
    } else if (!jump(world, rules, chain)) {
      --world.pools[chain.bullet.ref.pool]->chains;
      release_hit_set(world.hit_sets, chain.hit_set);
      world.chains.release(std::exchange(waiting[at], waiting.back()));
      waiting.pop_back();
    }
  }
}

}  // namespace volley::sim

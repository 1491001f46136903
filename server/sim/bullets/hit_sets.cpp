#include "server/sim/bullets/hit_sets.hpp"

#include <span>
#include <utility>

namespace volley::sim {

bool remembers(const HitSetPool& blocks, pool::Handle set, EntityId target, Tick now) {
  for (const HitBlock* block = blocks.get(set); block != nullptr; block = blocks.get(block->next)) {
    for (const HitBlock::Entry& entry : std::span(block->entries).first(block->size)) {
      if (entry.target == target && now < entry.until) return true;
    }
  }
  return false;
}

bool remember(HitSetPool& blocks, pool::Handle& set, EntityId target, Tick now,
              std::optional<std::int32_t> ticks) {
  constexpr std::int32_t longer_than_any_life = 1 << 30;
  const HitBlock::Entry fresh{target, now + ticks.value_or(longer_than_any_life)};
  for (HitBlock* block = blocks.get(set); block != nullptr; block = blocks.get(block->next)) {
    std::uint32_t at = 0;
    while (at < block->size && now < block->entries[at].until) ++at;
    if (at == block->entries.size()) continue;
    block->entries[at] = fresh;
    block->size = std::max(block->size, at + 1);
    return true;
  }
  const pool::Taken taken =
      blocks.take(pool::Cap::hard, {.next = set, .size = 1, .entries = {fresh}});
  if (!taken.refusal) set = taken.handle;
  return !taken.refusal;
}

void release_hit_set(HitSetPool& blocks, pool::Handle set) {
  while (const HitBlock* block = blocks.get(set)) blocks.release(std::exchange(set, block->next));
}

}  // namespace volley::sim

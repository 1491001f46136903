#include "server/sim/collision/rewind_history.hpp"

#include <bit>

namespace volley::sim {

RewindHistory::RewindHistory(const RewindRules& rules)
    : rules_(rules),
      ring_size_(std::bit_ceil<std::size_t>(rules.max_ticks + 1)),
      wanted_until_(rules.max_ticks + 1) {}

void RewindHistory::add_columns(EntityPool& pool) const {
  const EntityKind& kind = pool.kind();
  if (rules_.max_ticks == 0 || !kind.is_target()) return;
  if (kind.is_player && !rules_.includes_players) return;
  // Clients predict against blockers, and so see them at the present.
  if (kind.blocks.bullets) return;
  pool.add_column<Length>();
  pool.add_column<PastPlace>(ring_size_);
}

void RewindHistory::advance() {
  ++now_;
  deepest_ = rules_.max_ticks;
  while (deepest_ > 0 && wanted_until_[deepest_] < now_) --deepest_;
}

Box RewindHistory::record(Entity entity) const {
  const std::span<PastPlace> ring = ring_of(entity);
  std::int32_t& length = entity.get<Length>().ticks;
  length = std::min(length + 1, static_cast<std::int32_t>(ring_size_));
  ring[index_of(0)] = {entity.position(), entity.velocity()};

  Box area = Box::around(entity.position() - entity.velocity(), entity.position());
  for (std::int32_t ticks = std::min(deepest_, length - 1); ticks > 0; --ticks) {
    const auto& [position, step] = ring[index_of(ticks)];
    area = area.with(position).with(position - step);
  }
  return area;
}

}  // namespace volley::sim

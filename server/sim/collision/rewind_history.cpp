#include "server/sim/collision/rewind_history.hpp"

#include <bit>

namespace volley::sim {

RewindHistory::RewindHistory(const Game& game)
    : covers_enemies_(game.rewind.max_ticks > 0),
      covers_players_(covers_enemies_ && game.rewind.includes_players),
      length_(std::bit_ceil<std::size_t>(game.rewind.max_ticks + 1)),
      wanted_until_(game.rewind.max_ticks + 1),
      kinds_(game.enemies.size() + 1) {
  const auto reserve = [this](Kind& kind, std::size_t slots) {
    kind.lives.reserve(slots);
    kind.points.reserve(slots * length_);
  };
  for (std::size_t kind = 0; covers_enemies_ && kind < game.enemies.size(); ++kind) {
    reserve(kinds_[kind], game.enemies[kind].pool.hard_cap);
  }
  if (covers_players_) reserve(kinds_.back(), game.max_players);
}

void RewindHistory::advance() {
  ++now_;
  deepest_ = static_cast<std::int32_t>(wanted_until_.size()) - 1;
  while (deepest_ > 0 && wanted_until_[deepest_] < now_) --deepest_;
}

Box RewindHistory::record(const EntityRef& actor, PastPlace now) {
  Kind& kind = kinds_[index_of(actor)];
  if (actor.handle.slot >= kind.lives.size()) {
    kind.lives.resize(actor.handle.slot + 1);
    kind.points.resize(kind.lives.size() * length_);
  }
  Life& life = kind.lives[actor.handle.slot];
  if (life.generation != actor.handle.generation) life = {.generation = actor.handle.generation};
  life.points = std::min(life.points + 1, static_cast<std::int32_t>(length_));
  kind.points[place_of(actor, 0)] = now;

  Box area = Box::around(now.position - now.step, now.position);
  for (std::int32_t ticks = std::min(deepest_, life.points - 1); ticks > 0; --ticks) {
    const auto& [position, step] = kind.points[place_of(actor, ticks)];
    area = area.with(position).with(position - step);
  }
  return area;
}

std::optional<PastPlace> RewindHistory::before(const EntityRef& actor, std::int32_t ticks) const {
  const Kind& kind = kinds_[index_of(actor)];
  if (actor.handle.slot >= kind.lives.size()) return std::nullopt;
  const Life& life = kind.lives[actor.handle.slot];
  if (life.generation != actor.handle.generation || ticks >= life.points) return std::nullopt;
  return kind.points[place_of(actor, ticks)];
}

}  // namespace volley::sim

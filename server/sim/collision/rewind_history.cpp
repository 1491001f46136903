#include "server/sim/collision/rewind_history.hpp"

#include <bit>

namespace volley::sim {
namespace {

// In between, a way only grows. Renewing it reads the whole ring.
constexpr std::int64_t ticks_between_renewals = 16;

// It holds no point, and any that is added replaces it.
constexpr Box no_way{{{INT32_MAX}, {INT32_MAX}}, {{INT32_MIN}, {INT32_MIN}}};

Box with_step(const Box& way, const PastPlace& place) {
  return way.with(place.position).with(place.position - place.step);
}

}  // namespace

void RewindColumn::resize(pool::Row rows) {
  for (std::vector<PastPlace>& places : ticks) places.resize(rows);
  lengths.resize(rows);
  ways.resize(rows);
}

void RewindColumn::reset(pool::Row row) {
  for (std::vector<PastPlace>& places : ticks) places[row] = {};
  lengths[row] = 0;
  ways[row] = no_way;
}

void RewindColumn::copy(pool::Row from, pool::Row to) {
  for (std::vector<PastPlace>& places : ticks) places[to] = places[from];
  lengths[to] = lengths[from];
  ways[to] = ways[from];
}

// No result depends on the ways.
void RewindColumn::hash(Hasher& hasher, pool::Row rows) const {
  hasher.add(std::span(lengths).first(rows), rows * ticks.size());
  for (pool::Row row = 0; row < rows; ++row) {
    for (const std::vector<PastPlace>& places : ticks) hasher.add(places[row]);
  }
}

void RewindColumn::for_each_cell(pool::Row row, const VisitBytes& visit) {
  const auto visit_in = [&](auto& cells) {
    visit(std::as_writable_bytes(std::span(cells).subspan(row, 1)));
  };
  std::ranges::for_each(ticks, visit_in);
  visit_in(lengths);
  visit_in(ways);
}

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
  pool.add_column<PastPlace>(ring_size_);
}

void RewindHistory::advance() {
  ++now_;
  const std::int32_t before = std::exchange(deepest_, rules_.max_ticks);
  while (deepest_ > 0 && wanted_until_[deepest_] < now_) --deepest_;
  renews_ways_ = deepest_ > before || deepest_ == 0 || now_ % ticks_between_renewals == 0;
}

void RewindHistory::restart(Entity entity) {
  RewindColumn* column = entity.pool().find_column<PastPlace>();
  if (column == nullptr) return;
  for (std::vector<PastPlace>& places : column->ticks) places[entity.row()] = {entity.position()};
  column->ways[entity.row()] = no_way.with(entity.position());
}

std::span<const Box> RewindHistory::record(EntityPool& pool, pool::Row first, pool::Row end) const {
  RewindColumn& column = *pool.find_column<PastPlace>();
  const std::span positions = pool.positions();
  const std::span velocities = pool.velocities();
  const std::span lengths = column.lengths;
  const std::span ways = column.ways;
  const auto ring_size = static_cast<std::int32_t>(ring_size_);
  for (std::size_t row = first; row < end; ++row)
    lengths[row] = std::min(lengths[row] + 1, ring_size);

  if (renews_ways_) std::ranges::fill(ways.subspan(first, end - first), no_way);
  for (std::int32_t ticks = renews_ways_ ? deepest_ : 0; ticks > 0; --ticks) {
    const std::span places = column.ticks[index_of(ticks)];
    for (std::size_t row = first; row < end; ++row) {
      if (ticks < lengths[row]) ways[row] = with_step(ways[row], places[row]);
    }
  }

  const std::span places = column.ticks[index_of(0)];
  for (std::size_t row = first; row < end; ++row) {
    const PastPlace place{positions[row], velocities[row]};
    places[row] = place;
    ways[row] = with_step(ways[row], place);
  }
  return ways;
}

}  // namespace volley::sim

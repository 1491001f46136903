// Where targets were in the last few ticks, so that a shot is judged as its shooter saw it.
//
// Each entity's history is a ring in a column of its pool.
#pragma once

#include "server/sim/definitions/game.hpp"
#include "server/sim/entities/entity_pool.hpp"

namespace volley::sim {

class RewindColumn;

/// A target in one tick.
struct PastPlace {
  using Storage = RewindColumn;

  Vec position;
  Vec step;
};

/// The rings of one pool, stored tick by tick so that recording a tick writes one array.
class RewindColumn final : public AnyColumn {
 public:
  explicit RewindColumn(std::size_t ring_size) : ticks(ring_size) {}

  void resize(pool::Row rows) override;
  void reset(pool::Row row) override;
  void copy(pool::Row from, pool::Row to) override;
  void hash(Hasher& hasher, pool::Row rows) const override;
  void for_each_cell(pool::Row row, const VisitBytes& visit) override;

  std::vector<std::vector<PastPlace>> ticks;  // By place in the ring, and then by row.
  std::vector<std::int32_t> lengths;          // How much of its ring each has filled.
  /// Around every place where a living bullet may meet it, and maybe some earlier ones.
  std::vector<Box> ways;
};

class RewindHistory {
 public:
  explicit RewindHistory(const RewindRules& rules);

  /// Gives the pool its column, if shots at its kind are rewound.
  void add_columns(EntityPool& pool) const;
  [[nodiscard]] static bool covers(EntityPool& pool) {
    return pool.find_column<PastPlace>() != nullptr;
  }

  /// Call as each tick starts.
  void advance();
  /// Notes that bullets with this rewind may be alive for so many more ticks.
  void expect(std::int32_t rewind_ticks, std::int32_t lifetime_ticks) {
    wanted_until_[rewind_ticks] = std::max(wanted_until_[rewind_ticks], now_ + lifetime_ticks);
  }

  /// For an entity that has teleported. A rewind to before that meets it where it has arrived.
  static void restart(Entity entity);

  // These two are for a pool that it covers.
  /// Call once in each tick, for the rows that are in play. Returns their `RewindColumn::ways`.
  std::span<const Box> record(EntityPool& pool, pool::Row first, pool::Row end) const;
  /// Returns nullopt if the entity had not spawned that many ticks ago.
  [[nodiscard]] std::optional<PastPlace> before(Entity entity, std::int32_t ticks) const {
    const RewindColumn& column = *entity.pool().find_column<PastPlace>();
    if (ticks >= column.lengths[entity.row()]) return std::nullopt;
    return column.ticks[index_of(ticks)][entity.row()];
  }

 private:
  [[nodiscard]] std::size_t index_of(std::int32_t ticks_ago) const {
    return static_cast<std::size_t>(now_ - ticks_ago) & (ring_size_ - 1);
  }

  RewindRules rules_;
  std::size_t ring_size_;  // A power of two.
  std::int64_t now_ = 0;
  std::int32_t deepest_ = 0;                // The longest rewind that a living bullet may have.
  bool renews_ways_ = true;                 // In this tick.
  std::vector<std::int64_t> wanted_until_;  // By rewind.
};

}  // namespace volley::sim

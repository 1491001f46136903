// Where targets were in the last few ticks, so that a shot is judged as its shooter saw it.
//
// Each entity's history is a ring in a column of its pool.
#pragma once

#include "server/sim/definitions/game.hpp"
#include "server/sim/entities/entity_pool.hpp"

namespace volley::sim {

/// A target in one tick.
struct PastPlace {
  Vec position;
  Vec step;
};

class RewindHistory {
 public:
  explicit RewindHistory(const RewindRules& rules);

  /// Gives the pool its columns, if shots at its kind are rewound.
  void add_columns(EntityPool& pool) const;
  [[nodiscard]] static bool covers(EntityPool& pool) {
    return pool.find_column<Length>() != nullptr;
  }

  /// Call as each tick starts.
  void advance();
  /// Notes that bullets with this rewind may be alive for so many more ticks.
  void expect(std::int32_t rewind_ticks, std::int32_t lifetime_ticks) {
    wanted_until_[rewind_ticks] = std::max(wanted_until_[rewind_ticks], now_ + lifetime_ticks);
  }

  /// For an entity that has teleported. A rewind to before that meets it where it has arrived.
  static void restart(Entity entity) {
    if (covers(entity.pool())) std::ranges::fill(ring_of(entity), PastPlace{entity.position()});
  }

  // These two are for an entity whose pool it covers.
  /// Call once in each tick of the entity's life. Returns a box around its last step, and around
  /// every earlier place where a living bullet may meet it.
  [[nodiscard]] Box record(Entity entity) const;
  /// Returns nullopt if the entity had not spawned that many ticks ago.
  [[nodiscard]] std::optional<PastPlace> before(Entity entity, std::int32_t ticks) const {
    if (ticks >= entity.get<Length>().ticks) return std::nullopt;
    return ring_of(entity)[index_of(ticks)];
  }

 private:
  /// How much of its ring an entity has filled.
  struct Length {
    std::int32_t ticks = 0;
  };

  [[nodiscard]] static std::span<PastPlace> ring_of(Entity entity) {
    return entity.pool().find_column<PastPlace>()->cells_of(entity.row());
  }
  [[nodiscard]] std::size_t index_of(std::int32_t ticks_ago) const {
    return static_cast<std::size_t>(now_ - ticks_ago) & (ring_size_ - 1);
  }

  RewindRules rules_;
  std::size_t ring_size_;  // A power of two.
  std::int64_t now_ = 0;
  std::int32_t deepest_ = 0;                // The longest rewind that a living bullet may have.
  std::vector<std::int64_t> wanted_until_;  // By rewind.
};

}  // namespace volley::sim

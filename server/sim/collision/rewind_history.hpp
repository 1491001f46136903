// Where players and enemies were in the last ticks, so that a shot is judged as its shooter saw it.
#pragma once

#include "server/sim/entities/entities.hpp"

namespace volley::sim {

/// An actor in one tick.
struct PastPlace {
  Vec position;
  Vec step;
};

class RewindHistory {
 public:
  explicit RewindHistory(const Game& game);

  /// Call as each tick starts.
  void advance();
  /// Bullets with this rewind may be alive for so many more ticks.
  void expect(std::int32_t rewind_ticks, std::int32_t lifetime_ticks) {
    wanted_until_[rewind_ticks] = std::max(wanted_until_[rewind_ticks], now_ + lifetime_ticks);
  }

  /// Whether shots are rewound for this one at all.
  [[nodiscard]] bool covers(const EntityRef& actor) const {
    return actor.kind == EntityRef::player_kind ? covers_players_ : covers_enemies_;
  }

  /// For one that is covered, once in each tick of its life. Gives a box around its last step, and
  /// wherever else a bullet that is alive may meet it.
  Box record(const EntityRef& actor, PastPlace now);

  /// For one that is covered and alive. Nothing if it was not there yet.
  [[nodiscard]] std::optional<PastPlace> before(const EntityRef& actor, std::int32_t ticks) const;

 private:
  struct Life {
    std::uint32_t generation = 0;
    std::int32_t points = 0;  // How many of its own are kept.
  };

  // Both by slot. Each slot has `length_` points, by tick.
  struct Kind {
    std::vector<Life> lives;
    std::vector<PastPlace>
        points;  // With their steps, since the rules can move an actor by a leap.
  };

  [[nodiscard]] std::size_t index_of(const EntityRef& actor) const {
    return std::min<std::size_t>(actor.kind, kinds_.size() - 1);
  }
  [[nodiscard]] std::size_t place_of(const EntityRef& actor, std::int32_t ticks_ago) const {
    return actor.handle.slot * length_ +
           (static_cast<std::size_t>(now_ - ticks_ago) & (length_ - 1));
  }

  bool covers_enemies_;
  bool covers_players_;
  std::size_t length_;  // A power of two.
  std::int64_t now_ = 0;
  std::int32_t deepest_ = 0;                // Of the rewinds in use.
  std::vector<std::int64_t> wanted_until_;  // By rewind.
  std::vector<Kind> kinds_;                 // The enemies, and then the players.
};

}  // namespace volley::sim

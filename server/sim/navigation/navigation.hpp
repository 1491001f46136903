// A room's flow fields, and its own copies of the grids, which follow its blockers.
#pragma once

#include "server/sim/collision/targets.hpp"
#include "server/sim/navigation/flow_field.hpp"

namespace volley::sim {

class Navigation {
 public:
  /// Beyond this many, a walker that would need another field goes straight.
  static constexpr std::size_t max_fields = 16;

  /// Walkers share a field if these are the same.
  struct Purpose {
    Fixed radius;
    Side team = no_side;
    bool seeks_own_players = false;  // Rather than foes.

    friend bool operator==(const Purpose&, const Purpose&) = default;
  };

  /// The game must outlive it.
  explicit Navigation(const Game& game);

  /// Call after a blocker that does not walk has come or gone there.
  void note_change(const Obstacles& obstacles, const Box& area);

  /// Returns null if there are too many. A new field leads nowhere for its first few ticks.
  [[nodiscard]] const FlowField* field_for(const Purpose& purpose, Tick now);

  /// Call in each tick. It goes on with the searches of the fields that are in use.
  void advance(const Targets& targets, Tick now);

  void add_to(Hasher& hasher) const { hasher.add(fields_); }

 private:
  struct Shared {
    Purpose purpose;
    FlowField field;
    Tick last_used;
    Tick next_search;
  };

  void begin_search(Shared& shared, const Targets& targets) const;

  const Game& game_;
  std::vector<NavGrid> grids_;
  std::vector<Shared> fields_;
  std::vector<FlowField> spare_;  // Made beforehand, so that no tick allocates.
};

}  // namespace volley::sim

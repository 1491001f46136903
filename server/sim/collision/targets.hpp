// The living players and enemies as they stand in this tick, and every query about where they are.
#pragma once

#include "server/sim/collision/axis_grid.hpp"
#include "server/sim/collision/grid.hpp"
#include "server/sim/collision/rewind_history.hpp"

namespace volley::sim {

struct Target {
  Vec position;
  Vec step;
  Fixed radius;
  EntityId id;
  EntityRef actor;
  Allegiance allegiance;
  bool invulnerable = false;
  bool alive = true;

  [[nodiscard]] bool can_be_hit() const { return alive && !invulnerable; }
};

/// A fine grid serves the bullets' sweeps. Targets are in it with a margin of a bullet's radius and
/// half its step, so for most bullets the one cell that holds the middle of the step lists all that
/// the step can touch. Two coarse grids of centres, one of players and one of enemies, serve the
/// wider queries, and are filled only in a tick that has one.
class Targets {
 public:
  explicit Targets(const Game& game);

  void clear();
  /// All are added before the first query, the players first.
  void add(const Target& target);
  void mark_dead(const Target& target) { all_[&target - all_.data()].alive = false; }

  /// Slower, for one who may not be among them.
  void mark_dead(const EntityRef& actor) {
    if (const auto found = std::ranges::find(all_, actor, &Target::actor); found != all_.end())
      found->alive = false;
  }
  /// For one that has come, or been moved, since they were added. Only the rules ask after these.
  void note_unindexed(const EntityRef& actor) { unindexed_.push_back(actor); }
  [[nodiscard]] std::span<const EntityRef> unindexed() const { return unindexed_; }
  /// See `RewindHistory::expect`.
  void expect_rewind(std::int32_t ticks, std::int32_t lifetime_ticks) {
    history_.expect(ticks, lifetime_ticks);
  }
  /// Where a shooter with this rewind sees an actor that is `now` there. Nothing if they see none
  /// yet.
  [[nodiscard]] std::optional<PastPlace> as_seen(const EntityRef& actor, PastPlace now,
                                                 std::int32_t rewind_ticks) const {
    return rewind_ticks > 0 && history_.covers(actor) ? history_.before(actor, rewind_ticks) : now;
  }
  [[nodiscard]] std::optional<PastPlace> as_seen(const Target& target,
                                                 std::int32_t rewind_ticks) const {
    return as_seen(target.actor, {target.position, target.step}, rewind_ticks);
  }

  [[nodiscard]] std::span<const Target> players() const { return {all_.data(), players_.end}; }
  [[nodiscard]] const Grid& fine_grid() const { return fine_; }
  /// A bullet that moves further than this along an axis needs more than one cell.
  [[nodiscard]] Fixed covered_step() const { return covered_step_; }
  /// How many candidates the wider queries have looked at, ever.
  [[nodiscard]] std::uint64_t examined() const { return examined_; }

  /// False if it is sure that a bullet touches nobody of another side on its way.
  [[nodiscard]] bool may_meet(Vec from, Vec step, Fixed radius, Side side) const {
    return !covers(step, radius) || fine_.has_others(fine_.layout().cell_of(from + step / 2), side);
  }

  /// Visits, once each, those of other sides that a bullet may touch on its way.
  template <class Visit>
  void for_each_along(Vec from, Vec step, Fixed radius, Side side, Visit visit) const {
    const auto visit_player = [&](Grid::Index index) {
      if (all_[index].allegiance.side != side) visit(all_[index]);
    };
    const auto visit_enemy = [&](Grid::Index index) { visit(all_[index]); };
    if (covers(step, radius)) {
      player_grid_.for_each_in(fine_.layout().cells_at(from + step / 2), visit_player);
      fine_.for_each_at(fine_.layout().cell_of(from + step / 2), side, visit_enemy);
    } else {
      const CellRange cells = cells_of_step(from, step, radius);
      player_grid_.for_each_in(cells, visit_player);
      fine_.for_each_in(cells, side, visit_enemy);
    }
  }

  /// Visits `(target, position)` for the living of other sides whose bodies touch the circle, as a
  /// shooter with that rewind sees them.
  template <class Visit>
  void for_each_touching(Vec centre, Fixed radius, Side side, std::int32_t rewind_ticks,
                         Visit visit) {
    for_each_coarse_grid(side, [&](const CoarseGrid& coarse) {
      touching_in(coarse, centre, radius, side, rewind_ticks, visit);
    });
  }
  /// Visits the players, or the enemies, whose bodies touch the circle now.
  template <class Visit>
  void for_each_player_touching(Vec centre, Fixed radius, Visit visit) {
    touching_in(filled(players_), centre, radius, no_side, 0,
                [&](const Target& target, Vec /*position*/) { visit(target); });
  }
  template <class Visit>
  void for_each_enemy_touching(Vec centre, Fixed radius, Visit visit) {
    touching_in(filled(enemies_), centre, radius, no_side, 0,
                [&](const Target& target, Vec /*position*/) { visit(target); });
  }

  /// The nearest living foe whose centre is in range and who is `suitable`, or null. Of two as
  /// near, the older.
  template <class Suitable>
  [[nodiscard]] const Target* nearest_foe(Vec centre, Fixed range, Allegiance seeker,
                                          Suitable suitable) {
    const Target* best = nullptr;
    std::int64_t least = squared(range);
    const auto consider = [&](Grid::Index index) {
      const Target& target = all_[index];
      const std::int64_t distance = dot(target.position - centre, target.position - centre);
      const bool is_nearer =
          distance < least || (distance == least && (best == nullptr || target.id < best->id));
      ++examined_;
      if (!is_nearer || !target.alive || !seeker.is_foe_of(target.allegiance)) return;
      if (!suitable(target)) return;
      best = &target;
      least = distance;
    };
    for_each_coarse_grid(seeker.side, [&](const CoarseGrid& coarse) {
      // The box doubles until no one outside it could be nearer.
      const CellLayout& layout = coarse.grid.layout();
      for (Fixed half = layout.cell_size();; half = half * 2) {
        const CellRange cells = layout.cells_in(Box::around(centre, centre, std::min(half, range)));
        coarse.grid.for_each_in(cells, seeker.side, consider);
        if (least <= squared(half) || cells.count() == layout.count()) return;
      }
    });
    return best;
  }

 private:
  struct CoarseGrid {
    Grid grid;
    Fixed largest_radius;
    Grid::Index begin = 0;
    Grid::Index end = 0;
    bool is_filled = false;
  };

  const CoarseGrid& filled(CoarseGrid& coarse) {
    if (!coarse.is_filled) fill(coarse);
    return coarse;
  }
  void fill(CoarseGrid& coarse);
  [[nodiscard]] bool covers(Vec step, Fixed radius) const {
    return std::max(magnitude(step.x), magnitude(step.y)) <= covered_step_ &&
           radius <= covered_radius_;
  }
  [[nodiscard]] CellRange cells_of_step(Vec from, Vec step, Fixed radius) const;

  template <class Visit>
  void for_each_coarse_grid(Side asking, Visit visit) {
    if (players_.end > players_.begin) visit(filled(players_));
    if (enemies_.end > enemies_.begin && asking != enemy_side) visit(filled(enemies_));
  }

  template <class Visit>
  void touching_in(const CoarseGrid& coarse, Vec centre, Fixed radius, Side side,
                   std::int32_t rewind_ticks, const Visit& visit) {
    const Fixed margin =
        coarse.largest_radius + (rewind_ticks > 0 ? longest_rewound_way_ : Fixed{});
    const Box area = Box::around(centre, centre, radius + margin);
    coarse.grid.for_each_in(coarse.grid.layout().cells_in(area), side, [&](Grid::Index index) {
      const Target& target = all_[index];
      ++examined_;
      const auto seen = as_seen(target, rewind_ticks);
      if (seen && is_within(seen->position - centre, radius + target.radius) && target.alive) {
        visit(target, seen->position);
      }
    });
  }

  Fixed covered_step_;
  Fixed covered_radius_;
  Fixed margin_;
  std::vector<Target> all_;
  std::vector<EntityRef> unindexed_;
  RewindHistory history_;
  Fixed longest_rewound_way_;  // Along either axis.
  Grid fine_;                  // It has everyone's marks, and lists the enemies.
  AxisGrid player_grid_;       // Lists the players, in the same cells.
  CoarseGrid players_;
  CoarseGrid enemies_;
  std::uint64_t examined_ = 0;
};

/// The most players and enemies that a room of this game has at once, as the game sets its caps.
[[nodiscard]] std::size_t most_actors(const Game& game);

}  // namespace volley::sim

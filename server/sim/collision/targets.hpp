// The entities that can be hit, as they stand in this tick, and every query about where they are.
#pragma once

#include "server/sim/collision/axis_grid.hpp"
#include "server/sim/collision/cell_filter.hpp"
#include "server/sim/collision/grid.hpp"
#include "server/sim/collision/point_grid.hpp"
#include "server/sim/collision/rewind_history.hpp"

namespace volley::sim {

/// A copy of what collision needs of one entity. It stays valid until the next tick.
struct Target {
  Vec position;
  Vec step;
  Fixed radius;
  EntityId id;
  EntityRef entity;
  pool::Row last_seen = 0;
  Allegiance allegiance;
  bool invulnerable = false;
  bool alive = true;
  bool is_box = false;  // Its kind has the size.

  [[nodiscard]] bool can_be_hit() const { return alive && !invulnerable; }
};

/// A fine grid serves the bullets' sweeps. Targets are in it with a margin of a bullet's radius and
/// half its step, so for most bullets the one cell that holds the middle of the step lists all that
/// the step can touch. Two coarse grids of centres, one of the players and one of the rest, serve
/// the area and nearest-foe queries, and are filled only in a tick that has one.
class Targets {
 public:
  /// The last two must outlive it.
  Targets(const Game& game, const EntityPools& pools, Iterations& iterations);

  /// Gives the pool the columns that it needs if its kind can be hit.
  void add_columns(EntityPool& pool) const;

  void clear();
  // All are added before the first query, the players first.
  void add_player(Entity entity, Fixed radius, bool invulnerable);
  void add_all(EntityPool& pool);
  // A target other than a player is entered in the fine grid only if a bullet may look for it. So
  // before the bullets move, either call the first of these, or the second for each and then the
  // third.
  void enter_all();
  /// `step` is the bullet's next, give or take `slack` along either axis.
  void expect_bullet(Vec from, Vec step, Fixed slack, Fixed radius) {
    const Vec longest{magnitude(step.x) + slack, magnitude(step.y) + slack};
    const Fixed extent =
        covers(longest, radius) ? Fixed{} : std::max(longest.x, longest.y) / 2 + radius;
    const Vec middle = from + step / 2;
    expected_.add(
        fine_.layout().cells_in(Box::around(middle, middle, extent + slack / 2 + Fixed{4})));
  }
  void enter_expected();
  /// Has the bullets that come near the box go through the narrow phase.
  void add_blocker(const Box& box) {
    fine_.mark_only(fine_.layout().cells_in(box.grown(margin_)), Grid::mixed);
  }
  // These two are for an entity with health, which may have spawned since the targets were added.
  /// Returns null if it has.
  [[nodiscard]] const Target* find(Entity entity) const {
    const Grid::Index index = entity.get<Listing>().index;
    return index < others_.end && all_[index].id == entity.id() ? &all_[index] : nullptr;
  }
  void mark_dead(Entity entity) {
    if (const Target* target = find(entity)) all_[target - all_.data()].alive = false;
  }

  /// See `RewindHistory::expect`.
  void expect_rewind(std::int32_t ticks, std::int32_t lifetime_ticks) {
    history_.expect(ticks, lifetime_ticks);
  }

  /// Returns where a shooter with this rewind sees the entity, or nullopt if they do not see it
  /// yet.
  [[nodiscard]] std::optional<PastPlace> as_seen(Entity entity, std::int32_t rewind_ticks) const {
    if (rewind_ticks > 0 && RewindHistory::covers(entity.pool()))
      return history_.before(entity, rewind_ticks);
    return PastPlace{entity.position(), entity.velocity()};
  }
  [[nodiscard]] std::optional<PastPlace> as_seen(const Target& target,
                                                 std::int32_t rewind_ticks) const {
    if (rewind_ticks == 0 || !RewindHistory::covers(*pools_[target.entity.kind]))
      return PastPlace{target.position, target.step};
    const Entity entity = pools_[target.entity.kind]->find(target.entity.handle, target.last_seen);
    return entity ? history_.before(entity, rewind_ticks) : std::nullopt;
  }

  [[nodiscard]] Shape shape_of(const Target& target) const {
    return target.is_box ? pools_[target.entity.kind]->kind().shape() : Shape{target.radius};
  }

  [[nodiscard]] std::span<const Target> all() const { return {all_.data(), others_.end}; }
  [[nodiscard]] std::span<const Target> players() const { return {all_.data(), players_.end}; }
  [[nodiscard]] const Grid& fine_grid() const { return fine_; }
  /// A bullet that moves further than this along an axis needs more than one cell of the fine grid.
  [[nodiscard]] Fixed covered_step() const { return covered_step_; }
  /// How many candidates the queries of the coarse grids have ever examined.
  [[nodiscard]] std::uint64_t examined() const { return examined_; }

  /// Returns false only if the bullet's step is sure to touch no target of another side.
  [[nodiscard]] bool may_meet(Vec from, Vec step, Fixed radius, Side side) const {
    return !covers(step, radius) || fine_.has_others(fine_.layout().cell_of(from + step / 2), side);
  }

  /// Visits, once each, the targets of other sides that a bullet's step may touch.
  template <class Visit>
  void for_each_along(Vec from, Vec step, Fixed radius, Side side, Visit visit) const {
    const Iterations::Scope scope(iterations_);
    const auto visit_player = [&](Grid::Index index) {
      if (all_[index].allegiance.side != side) visit(all_[index]);
    };
    const auto visit_other = [&](Grid::Index index) { visit(all_[index]); };
    if (covers(step, radius)) {
      player_grid_.for_each_in(fine_.layout().cells_at(from + step / 2), visit_player);
      fine_.for_each_at(fine_.layout().cell_of(from + step / 2), side, visit_other);
    } else {
      const CellRange cells = cells_of_step(from, step, radius);
      player_grid_.for_each_in(cells, visit_player);
      fine_.for_each_in(cells, side, visit_other);
    }
  }

  /// Visits `(target, position)` for the living of other sides whose bodies touch the shape, as a
  /// shooter with that rewind sees them.
  template <class Visit>
  void for_each_touching(Vec centre, const Shape& shape, Side side, std::int32_t rewind_ticks,
                         Visit visit) {
    for_each_coarse_grid(side, [&](const CoarseGrid& coarse) {
      touching_in(coarse, centre, shape, side, rewind_ticks, visit);
    });
  }
  // These two visit the living players, or the other targets, whose bodies touch the shape now.
  template <class Visit>
  void for_each_player_touching(Vec centre, const Shape& shape, Visit visit) {
    touching_in(filled(players_), centre, shape, no_side, 0,
                [&](const Target& target, Vec /*position*/) { visit(target); });
  }
  template <class Visit>
  void for_each_non_player_touching(Vec centre, const Shape& shape, Visit visit) {
    if (others_.end == others_.begin) return;
    touching_in(filled(others_), centre, shape, no_side, 0,
                [&](const Target& target, Vec /*position*/) { visit(target); });
  }

  /// Visits the living round targets, other than players and itself, that the entity touches or may
  /// touch on that way, until `visit` returns false. In a dense crowd it gives up after a fixed
  /// number of candidates.
  template <class Visit>
  void for_each_neighbour(Entity entity, Vec way, Visit visit) {
    constexpr int max_candidates = 256;
    if (others_.end == others_.begin) return;
    const CoarseGrid& coarse = filled(others_);
    const Vec centre = entity.position() + way / 2;
    const Fixed radius = entity.kind().radius + length_of(way) / 2;
    const Box area = Box::around(centre, centre, radius + coarse.largest_radius);
    int candidates = 0;
    coarse.grid.visit_until(
        coarse.grid.layout().cells_in(area),
        [&, farthest = radius + coarse.largest_radius](const PointGrid::Entry& entry) {
          const Target& other = all_[entry.index];
          const bool touches = is_within(entry.position - centre, farthest) &&
                               is_within(entry.position - centre, radius + other.radius) &&
                               other.alive && !other.is_box && other.id != entity.id();
          return (touches && !visit(other)) || ++candidates == max_candidates;
        });
    examined_ += candidates;
  }

  /// Returns the nearest living foe whose centre is in range and who is `suitable`, or null. Of two
  /// that are as near, it is the older.
  template <class Suitable>
  [[nodiscard]] const Target* nearest_foe(Vec centre, Fixed range, Allegiance seeker,
                                          Suitable suitable) {
    const Iterations::Scope scope(iterations_);
    const Target* best = nullptr;
    std::int64_t least = squared(range);
    const auto consider = [&](const PointGrid::Entry& entry) {
      const Target& target = all_[entry.index];
      const std::int64_t distance = dot(entry.position - centre, entry.position - centre);
      const bool is_nearer =
          distance < least || (distance == least && (best == nullptr || target.id < best->id));
      ++examined_;
      if (!is_nearer || !target.alive || !seeker.is_foe_of(target.allegiance)) return;
      if (!suitable(target)) return;
      best = &target;
      least = distance;
    };
    for_each_coarse_grid(seeker.side, [&](const CoarseGrid& coarse) {
      constexpr Grid::Index few = 8;
      if (coarse.end - coarse.begin <= few) {
        for (Grid::Index index = coarse.begin; index < coarse.end; ++index) {
          if (all_[index].allegiance.side != seeker.side) consider({all_[index].position, index});
        }
        return;
      }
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
  /// Where an entity was last added to `all_`.
  struct Listing {
    Grid::Index index = 0;
  };

  struct CoarseGrid {
    PointGrid grid;
    Fixed largest_radius;
    Side side = no_side;  // The one that all of its targets have, or `Grid::mixed`.
    // Its targets are this range of `all_`.
    Grid::Index begin = 0;
    Grid::Index end = 0;
    bool is_filled = false;
  };

  const CoarseGrid& filled(CoarseGrid& coarse) {
    if (!coarse.is_filled) fill(coarse);
    return coarse;
  }
  void fill(CoarseGrid& coarse) const;
  /// Appends those rows to `all_` and to `cells_`.
  void add(EntityPool& pool, pool::Row first, pool::Row end, Fixed radius);
  [[nodiscard]] bool covers(Vec step, Fixed radius) const {
    return std::max(magnitude(step.x), magnitude(step.y)) <= covered_step_ &&
           radius <= covered_radius_;
  }
  [[nodiscard]] CellRange cells_of_step(Vec from, Vec step, Fixed radius) const;

  template <class Visit>
  void for_each_coarse_grid(Side asking, Visit visit) {
    for (CoarseGrid* coarse : {&players_, &others_}) {
      if (coarse->end > coarse->begin && coarse->side != asking) visit(filled(*coarse));
    }
  }

  template <class Visit>
  void touching_in(const CoarseGrid& coarse, Vec centre, const Shape& shape, Side side,
                   std::int32_t rewind_ticks, const Visit& visit) {
    const Iterations::Scope scope(iterations_);
    const Fixed margin =
        coarse.largest_radius + (rewind_ticks > 0 ? longest_rewound_way_ : Fixed{});
    const Box area = Box::around(centre, centre, shape.reach() + margin);
    coarse.grid.for_each_in(
        coarse.grid.layout().cells_in(area), side, [&](const PointGrid::Entry& entry) {
          ++examined_;
          if (!area.holds(entry.position)) return;
          const Target& target = all_[entry.index];
          const auto seen = as_seen(target, rewind_ticks);
          if (seen && shape.touches(shape_of(target), seen->position - centre) && target.alive) {
            visit(target, seen->position);
          }
        });
  }

  const EntityPools& pools_;
  Iterations& iterations_;
  Fixed covered_step_;
  Fixed covered_radius_;
  Fixed margin_;
  std::vector<Target> all_;  // Only up to `others_.end`. The rest is left from earlier ticks.
  RewindHistory history_;
  Fixed longest_rewound_way_;     // Along either axis.
  std::vector<CellRange> cells_;  // Those of the fine grid, for each target.
  Grid fine_;                     // Marks every target's cells, and lists all but the players.
  AxisGrid player_grid_;          // Lists the players, in the same cells.
  CellFilter expected_;
  CoarseGrid players_;
  CoarseGrid others_;
  std::uint64_t examined_ = 0;
};

/// How many targets a room can have at once, at the caps that the game sets.
[[nodiscard]] std::size_t target_capacity(const Game& game);

}  // namespace volley::sim

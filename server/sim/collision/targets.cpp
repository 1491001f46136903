#include "server/sim/collision/targets.hpp"

#include <functional>

namespace volley::sim {
namespace {

constexpr Fixed smallest_cell = Fixed::units(32);
constexpr Fixed coarse_cell = Fixed::units(128);
constexpr std::int32_t max_cells_per_side = 512;
constexpr std::size_t max_mean_cells = 16;  // For each target.
// Covering faster bullets would widen every target's margin, and so slow all the others.
constexpr Fixed max_covered_step = Fixed::units(32);
// Halving a step rounds.
constexpr Fixed rounding{4};

// The largest of the bullets' values that is no more than the limit.
template <class Value>
Fixed largest_within(const Game& game, Fixed limit, Value value) {
  Fixed largest;
  for (const BulletKind& kind : game.bullets) {
    for (const Motion& motion : kind.ballistics.phases) {
      if (value(motion) <= limit) largest = std::max(largest, value(motion));
    }
  }
  return largest;
}

bool has_only_players(const Game& game) {
  return std::ranges::none_of(game.non_player_kinds(), &EntityKind::is_target);
}

CellLayout layout_for(const Game& game, Fixed least_cell) {
  const Vec size = game.arena.size();
  return CellLayout::covering(size,
                              std::max(least_cell, std::max(size.x, size.y) / max_cells_per_side));
}

// How many cells of the fine grid an entity takes, at walking pace and rewound by so many ticks.
std::size_t cells_under(const EntityKind& kind, Fixed margin, const CellLayout& layout,
                        std::int64_t rewound_ticks = 0) {
  const std::int64_t width =
      ((kind.radius + margin) * 2).raw + kind.speed.raw * (rewound_ticks + 1);
  const std::size_t across = width / layout.cell_size().raw + 2;
  return std::min<std::size_t>(across * across, layout.count());
}

Grid fine_grid_for(const Game& game, Fixed margin) {
  const EntityKind& player = game.player_kind();
  // Small cells save narrow-phase work, but entering a horde in them costs more than they save.
  const Fixed usual = has_only_players(game) ? smallest_cell : smallest_cell * 2;
  CellLayout layout = layout_for(game, std::max(usual, margin + player.radius + player.speed / 2));
  const auto under_others = [&](std::int64_t rewound_ticks) {
    std::size_t cells = 0;
    for (const EntityKind& kind : game.non_player_kinds()) {
      if (kind.is_target())
        cells += kind.pool.hard_cap * cells_under(kind, margin, layout, rewound_ticks);
    }
    return cells;
  };
  const std::size_t most = max_mean_cells * target_capacity(game);
  while (game.max_players * cells_under(player, margin, layout) + under_others(0) > most)
    layout = layout_for(game, layout.cell_size() * 2);
  return {layout, std::min(under_others(game.rewind.max_ticks), 8 * most)};
}

// Enemies look for players over the whole arena, so this grid has about a cell for each player.
CellLayout player_layout(const Game& game) {
  const Fixed side = std::max(game.arena.size().x, game.arena.size().y);
  return layout_for(game, side / static_cast<std::int32_t>(2 * square_root(game.max_players)));
}

}  // namespace

std::size_t target_capacity(const Game& game) {
  std::size_t targets = game.max_players;
  for (const EntityKind& kind : game.non_player_kinds()) {
    if (kind.is_target()) targets += kind.pool.hard_cap;
  }
  return targets;
}

Targets::Targets(const Game& game, const EntityPools& pools, Iterations& iterations)
    : pools_(pools),
      iterations_(iterations),
      covered_step_(largest_within(game, max_covered_step, std::mem_fn(&Motion::speed))),
      covered_radius_(largest_within(game, max_covered_radius, std::mem_fn(&Motion::radius))),
      margin_(covered_radius_ + covered_step_ / 2 + rounding),
      history_(game.rewind),
      fine_(fine_grid_for(game, margin_)),
      player_grid_(fine_.layout()),
      expected_(fine_.layout()),
      players_{.grid = PointGrid(player_layout(game), game.max_players)},
      others_{.grid = PointGrid(
                  has_only_players(game) ? player_layout(game) : layout_for(game, coarse_cell),
                  target_capacity(game) - game.max_players)} {
  all_.reserve(target_capacity(game));
  cells_.reserve(target_capacity(game));
}

void Targets::add_columns(EntityPool& pool) const {
  if (pool.kind().is_target()) pool.add_column<Listing>();
  history_.add_columns(pool);
}

void Targets::clear() {
  history_.advance();
  longest_rewound_way_ = {};
  fine_.clear();
  player_grid_.clear();
  for (CoarseGrid* coarse : {&players_, &others_}) {
    coarse->begin = coarse->end = 0;
    coarse->side = no_side;
    coarse->is_filled = false;
  }
}

void Targets::add(EntityPool& pool, pool::Row first, pool::Row end, Fixed radius) {
  const Grid::Index first_index = others_.end;
  const pool::Row count = end - first;
  others_.end += count;
  if (all_.size() < others_.end) {
    all_.resize(others_.end);
    cells_.resize(others_.end);
  }
  const std::span targets = std::span(all_).subspan(first_index, count);
  const std::span cells = std::span(cells_).subspan(first_index, count);
  const std::span positions = pool.positions().subspan(first);
  const std::span velocities = pool.velocities().subspan(first);
  const std::span listings = pool.states<Listing>().subspan(first);

  // Most are what they were in the last tick, but for their places.
  for (pool::Row at = 0; at < count; ++at) {
    const Entity entity = pool[first + at];
    Target& target = targets[at];
    if (target.id != entity.id())
      target = {.id = entity.id(), .entity = entity.ref(), .is_box = pool.kind().is_box()};
    target.position = positions[at];
    target.step = velocities[at];
    target.radius = radius;
    target.last_seen = entity.row();
    target.allegiance = entity.allegiance();
    target.alive = true;
    listings[at].index = first_index + at;
  }

  const CellLayout layout = fine_.layout();
  const Fixed reach = radius + margin_;
  if (!RewindHistory::covers(pool)) {
    for (std::size_t at = 0; at < count; ++at)
      cells[at] =
          layout.cells_in(Box::around(positions[at] - velocities[at], positions[at], reach));
    return;
  }
  const std::span ways = history_.record(pool, first, end).subspan(first);
  std::int32_t longest = longest_rewound_way_.raw;
  for (std::size_t at = 0; at < count; ++at) {
    const Box way = ways[at];
    longest = std::max({longest, (way.high.x - way.low.x).raw, (way.high.y - way.low.y).raw});
    cells[at] = layout.cells_in(way.grown(reach));
  }
  longest_rewound_way_ = {longest};
}

void Targets::add_player(Entity entity, Fixed radius, bool invulnerable) {
  const Grid::Index index = others_.end;
  add(entity.pool(), entity.row(), entity.row() + 1, radius);
  all_[index].invulnerable = invulnerable;
  const Side side = all_[index].allegiance.side;
  fine_.mark_only(cells_[index], side);
  player_grid_.insert(index, cells_[index]);
  players_.side = Grid::joined(players_.side, side);
  players_.end = others_.begin = index + 1;
}

void Targets::add_all(EntityPool& pool) {
  add(pool, 0, pool.size(), pool.kind().radius);
  // Only [entities] change sides.
  const pool::Row rows = pool.kind().preset == Preset::entity ? pool.size() : 1;
  for (pool::Row row = 0; row < rows; ++row)
    others_.side = Grid::joined(others_.side, pool[row].allegiance().side);
}

void Targets::enter_all() {
  for (Grid::Index index = others_.begin; index < others_.end; ++index)
    fine_.insert(index, cells_[index], all_[index].allegiance.side);
}

void Targets::enter_expected() {
  for (Grid::Index index = others_.begin; index < others_.end; ++index) {
    if (expected_.may_hold_any(cells_[index]))
      fine_.insert(index, cells_[index], all_[index].allegiance.side);
  }
  expected_.clear();
}

void Targets::fill(CoarseGrid& coarse) const {
  coarse.largest_radius =
      coarse.grid.fill(all().subspan(coarse.begin, coarse.end - coarse.begin), coarse.begin);
  coarse.is_filled = true;
}

CellRange Targets::cells_of_step(Vec from, Vec step, Fixed radius) const {
  const Fixed uncovered_radius = std::max(radius - covered_radius_, Fixed{});
  const auto uncovered = [&](Fixed length) {
    return std::max(magnitude(length) - covered_step_, Fixed{}) / 2 + uncovered_radius;
  };
  const Vec middle = from + step / 2;
  const Vec extent{uncovered(step.x), uncovered(step.y)};
  return fine_.layout().cells_in(Box::around(middle - extent, middle + extent));
}

}  // namespace volley::sim

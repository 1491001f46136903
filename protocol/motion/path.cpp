#include "protocol/motion/path.hpp"

#include <queue>
#include <tuple>

namespace volley {
namespace {

constexpr Fixed finest_path_cell = Fixed::units(8);
constexpr std::int64_t ample_path_cells = 128 * 128;

// A*, from the nodes around the end to those around the start.
class PathSearch {
 public:
  using Node = NodeGrid::Node;

  PathSearch(const Obstacles& obstacles, const NodeGrid& grid, Vec from)
      : obstacles_(obstacles), grid_(grid), from_(from), onward_(grid.count(), unvisited) {}

  // Returns the places of the nodes from the start to the end, or none if there is no path.
  std::vector<Vec> run(Vec to) {
    grid_.for_each_around({to, to}, [&](Node node, Vec place) {
      if (grid_.fits(obstacles_, place, place) && obstacles_.is_walkable(place, to, {}))
        queue(node, node, 0);
    });
    while (!open_.empty()) {
      const auto [estimate, left, node, onward] = open_.top();
      open_.pop();
      if (onward_[node] != unvisited) continue;
      onward_[node] = onward;
      const Vec place = grid_.place_of(node);
      if (is_within(place - from_, grid_.cell * 3 / 2) &&
          obstacles_.is_walkable(from_, place, grid_.radius))
        return places_from(node);
      expand(node, place, estimate - left + 1);
    }
    return {};
  }

 private:
  static constexpr Node unvisited = -1;
  // The estimate of the whole path's steps, the part of it that is left, a node and the one after.
  using Candidate = std::tuple<std::int32_t, std::int32_t, Node, Node>;

  void queue(Node reached, Node onward, std::int32_t steps) {
    const Vec rest = grid_.place_of(reached) - from_;
    const std::int32_t left = (magnitude(rest.x) + magnitude(rest.y)).raw / grid_.cell.raw;
    open_.emplace(steps + left, left, reached, onward);
  }

  void expand(Node node, Vec place, std::int32_t steps) {
    const std::int32_t column = node % grid_.columns;
    for (const Node neighbour :
         {column > 0 ? node - 1 : -1, column + 1 < grid_.columns ? node + 1 : -1,
          node - grid_.columns, node + grid_.columns}) {
      if (neighbour >= 0 && neighbour < grid_.count() && onward_[neighbour] == unvisited &&
          grid_.fits(obstacles_, place, grid_.place_of(neighbour)))
        queue(neighbour, node, steps);
    }
  }

  [[nodiscard]] std::vector<Vec> places_from(Node node) const {
    std::vector<Vec> places{grid_.place_of(node)};
    for (; onward_[node] != node; node = onward_[node])
      places.push_back(grid_.place_of(onward_[node]));
    return places;
  }

  const Obstacles& obstacles_;
  const NodeGrid& grid_;
  Vec from_;
  std::vector<Node> onward_;  // By node: the next towards the end.
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> open_;
};

}  // namespace

Fixed NodeGrid::cell_for(Vec arena_size, Fixed tile) {
  const auto cells = [&](Fixed cell) {
    return std::int64_t{arena_size.x.raw / cell.raw} * (arena_size.y.raw / cell.raw);
  };
  Fixed cell = std::max(tile, Fixed::units(1));
  while (cell / 2 >= finest_path_cell && cells(cell / 2) <= ample_path_cells) cell = cell / 2;
  while (std::max(arena_size.x, arena_size.y).raw / cell.raw > max_cells_per_side) cell = cell * 2;
  return cell;
}

NodeGrid NodeGrid::covering(Vec arena_size, Fixed cell, Fixed radius) {
  const Fixed offset = cell * std::max(((radius * 2).raw + cell.raw - 1) / cell.raw, 1) / 2;
  const auto along = [&](Fixed side) { return std::max((side - offset).raw / cell.raw, 0) + 1; };
  return {radius, cell, offset, along(arena_size.x), along(arena_size.y)};
}

bool NodeGrid::fits(const Obstacles& obstacles, Vec from, Vec to) const {
  const Box line{{std::min(from.x, to.x), std::min(from.y, to.y)},
                 {std::max(from.x, to.x), std::max(from.y, to.y)}};
  return obstacles.has_room(line.grown(obstacles.arena().up_to_lattice(std::max(radius, Fixed{1}))),
                            Obstacles::Counting::standing);
}

std::optional<std::vector<Vec>> find_path(const Obstacles& obstacles, const NodeGrid& grid,
                                          Vec from, Vec to) {
  if (obstacles.is_walkable(from, to, grid.radius)) return std::vector{to};
  std::vector<Vec> places = PathSearch(obstacles, grid, from).run(to);
  if (places.empty()) return std::nullopt;
  places.push_back(to);

  std::vector<Vec> corners;
  for (std::size_t at = 0; at + 1 < places.size(); ++at) {
    if (obstacles.is_walkable(from, places[at + 1], grid.radius)) continue;
    from = corners.emplace_back(places[at]);
  }
  corners.push_back(to);
  return corners;
}

}  // namespace volley

#include "server/sim/navigation/flow_field.hpp"

#include <bit>

namespace volley::sim {

void FlowField::reset(const NavGrid& grid) {
  grid_ = &grid;
  steps_.assign(grid.links.size(), unreached);
  new_steps_ = steps_;
  queue_.resize(steps_.size());
  next_ = queued_ = 0;
}

void FlowField::begin_search() {
  std::ranges::fill(new_steps_, unreached);
  next_ = queued_ = 0;
}

void FlowField::add_goal(const Arena& arena, Vec position, Fixed radius) {
  // Without the blockers, since the goal may be one.
  const Obstacles walls(arena);
  const NodeGrid& nodes = grid_->nodes;
  nodes.for_each_around(Box::around(position, position, radius + nodes.radius),
                        [&](Node node, Vec place) {
                          if ((grid_->links[node] & NavGrid::has_room) == 0 ||
                              new_steps_[node] == 0 || !walls.is_walkable(place, position, {}))
                            return;
                          new_steps_[node] = 0;
                          queue_[queued_++] = node;
                        });
}

void FlowField::search(std::size_t most_nodes) {
  const std::array<Node, 4> offsets{1, grid_->nodes.columns, -1, -grid_->nodes.columns};
  for (const std::size_t last = next_ + most_nodes; next_ < std::min(queued_, last); ++next_) {
    const Node node = queue_[next_];
    const auto steps = static_cast<std::uint16_t>(new_steps_[node] + 1);
    if (steps == unreached) continue;
    for (unsigned links = grid_->links[node] % NavGrid::has_room; links != 0; links &= links - 1) {
      const Node neighbour = node + offsets[std::countr_zero(links)];
      if (new_steps_[neighbour] != unreached) continue;
      new_steps_[neighbour] = steps;
      queue_[queued_++] = neighbour;
    }
  }
  if (!is_searching()) steps_.swap(new_steps_);
}

std::optional<FlowField::Node> FlowField::node_near(const Obstacles& obstacles,
                                                    Vec position) const {
  const NodeGrid& nodes = grid_->nodes;
  std::optional<Node> nearest;
  std::int64_t least = INT64_MAX;
  nodes.for_each_around({position, position}, [&](Node node, Vec place) {
    const std::int64_t distance = dot(place - position, place - position);
    if (distance >= least || steps_[node] == unreached ||
        (grid_->links[node] & NavGrid::has_room) == 0)
      return;
    // No wall fits between two bodies that overlap.
    if (distance >= squared(nodes.radius * 2) && !obstacles.is_walkable(position, place, {}))
      return;
    nearest = node;
    least = distance;
  });
  return nearest;
}

FlowField::Node FlowField::downhill(Node node) const {
  const std::vector<std::uint8_t>& links = grid_->links;
  const Node down = grid_->nodes.columns;
  const auto descends = [&](Node from, NavGrid::Link link, Node offset) {
    return (links[from] & link) != 0 && steps_[from + offset] < steps_[from];
  };
  Node straight = 0;
  for (const auto& [x_link, x] : {std::pair(NavGrid::east, 1), std::pair(NavGrid::west, -1)}) {
    if (!descends(node, x_link, x)) continue;
    straight = x;
    for (const auto& [y_link, y] :
         {std::pair(NavGrid::south, down), std::pair(NavGrid::north, -down)}) {
      if (descends(node, y_link, y) && descends(node + x, y_link, y) &&
          descends(node + y, x_link, x))
        return x + y;
    }
  }
  if (straight != 0) return straight;
  if (descends(node, NavGrid::south, down)) return down;
  return descends(node, NavGrid::north, -down) ? -down : 0;
}

std::optional<FlowField::Way> FlowField::way_from(const Obstacles& obstacles, Vec position,
                                                  Fixed reach) const {
  const std::optional<Node> start = node_near(obstacles, position);
  if (!start) return std::nullopt;
  const Node offset = downhill(*start);
  Node node = *start + offset;
  while (offset != 0 && is_within(grid_->nodes.place_of(node) - position, reach) &&
         downhill(node) == offset)
    node += offset;
  return Way{grid_->nodes.place_of(node), steps_[*start]};
}

}  // namespace volley::sim

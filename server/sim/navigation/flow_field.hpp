// The distance from every node to the nearest of some goals, which any number of walkers share.
//
// It is searched anew a part at a time, and meanwhile the last whole result is in use.
#pragma once

#include "server/sim/hasher.hpp"
#include "server/sim/navigation/nav_grid.hpp"

namespace volley::sim {

class FlowField {
 public:
  struct Way {
    Vec waypoint;
    std::int32_t steps = 0;  // To the goal. If 0, the walker is beside it.
  };

  /// The grid must outlive it.
  explicit FlowField(const NavGrid& grid) { reset(grid); }

  /// Forgets everything, and goes by that grid from now on.
  void reset(const NavGrid& grid);

  [[nodiscard]] bool is_searching() const { return next_ < queued_; }
  // A search takes these three, in this order.
  void begin_search();
  void add_goal(const Arena& arena, Vec position, Fixed radius);
  /// Goes on for up to so many nodes. Once none is left, the result comes into use.
  void search(std::size_t most_nodes);

  /// Returns nullopt if no goal can be reached from there. On a straight stretch the waypoint is at
  /// least `reach` away.
  [[nodiscard]] std::optional<Way> way_from(const Obstacles& obstacles, Vec position,
                                            Fixed reach) const;

  void add_to(Hasher& hasher) const { hasher.add(steps_, new_steps_, next_, queued_); }

 private:
  using Node = NodeGrid::Node;
  static constexpr std::uint16_t unreached = UINT16_MAX;

  [[nodiscard]] std::optional<Node> node_near(const Obstacles& obstacles, Vec position) const;
  /// Returns what to add to the node for the next one towards the goal, or 0 if there is none.
  [[nodiscard]] Node downhill(Node node) const;

  const NavGrid* grid_ = nullptr;
  std::vector<std::uint16_t> steps_;  // By node.
  std::vector<std::uint16_t> new_steps_;
  std::vector<Node> queue_;
  std::size_t next_ = 0;
  std::size_t queued_ = 0;
};

}  // namespace volley::sim

#include "server/sim/navigation/nav_grid.hpp"

namespace volley::sim {

NavGrid::NavGrid(const Arena& arena, Fixed cell, Fixed radius)
    : nodes(NodeGrid::covering(arena.size(), cell, radius)), links(nodes.count()) {
  relink(Obstacles(arena), arena.bounds());
}

void NavGrid::relink(const Obstacles& obstacles, const Box& area) {
  const auto set = [this](NodeGrid::Node node, Link link, bool is_set) {
    links[node] = static_cast<std::uint8_t>(is_set ? links[node] | link : links[node] & ~link);
  };
  nodes.for_each_around(
      area.grown(nodes.radius + Fixed::units(1)), [&](NodeGrid::Node node, Vec place) {
        const bool fits = nodes.fits(obstacles, place, place);
        const auto join = [&](NodeGrid::Node next, Vec step, Link there, Link back) {
          const bool leads = fits && nodes.fits(obstacles, place, place + step);
          set(node, there, leads);
          set(next, back, leads);
        };
        set(node, has_room, fits);
        if ((node + 1) % nodes.columns != 0) join(node + 1, {nodes.cell, {}}, east, west);
        if (node + nodes.columns < nodes.count())
          join(node + nodes.columns, {{}, nodes.cell}, south, north);
      });
}

}  // namespace volley::sim

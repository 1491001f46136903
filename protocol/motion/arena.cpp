#include "protocol/motion/arena.hpp"

#include <array>

namespace volley {
namespace {

std::array<Box, 4> beyond_edges(Vec size) {
  const Fixed far{1 << 29};
  const Fixed back = Fixed{} - far;
  return {{{{back, back}, {{}, far}},
           {{back, back}, {far, {}}},
           {{size.x, back}, {far, far}},
           {{back, size.y}, {far, far}}}};
}

}  // namespace

Arena::Arena(Vec size, std::vector<Box> walls, std::vector<Box> low_walls) : size_(size) {
  const std::int32_t longest = std::max(size.x, size.y).raw;
  while ((longest - 1) >> lattice_shift_ > UINT16_MAX) ++lattice_shift_;
  walls_ = indexed(std::move(walls));
  low_walls_ = indexed(std::move(low_walls));
}

std::shared_ptr<const Walls> Arena::indexed(std::vector<Box> walls) const {
  std::erase_if(walls,
                [this](const Box& wall) { return wall.empty() || !wall.overlaps(bounds()); });
  for (Box& wall : walls) {
    wall = {snap_down(wall.low),
            {up_to_lattice(std::min(wall.high.x, size_.x)),
             up_to_lattice(std::min(wall.high.y, size_.y))}};
  }
  return walls.empty() ? nullptr : std::make_shared<Walls>(size_, std::move(walls));
}

Fixed Arena::up_to_lattice(Fixed length) const {
  return {(length.raw + (1 << lattice_shift_) - 1) >> lattice_shift_ << lattice_shift_};
}

bool Arena::is_open(const Box& area) const {
  bool open = bounds().holds(area);
  if (open) for_each_wall_in(area, [&open](const Box& /*wall*/) { open = false; });
  return open;
}

// On the lattice, like the walls, so that snapping a body never pushes it into one.
Box Arena::footprint(Vec position, Fixed radius) const {
  const Vec half{up_to_lattice(radius), up_to_lattice(radius)};
  return {position - half, position + half};
}

std::optional<Stop> Arena::cast_to_edge(Vec from, Vec to) const { return cast(from, to, nullptr); }

std::optional<Stop> Arena::cast(Vec from, Vec to, const Walls* walls) const {
  const Vec step = to - from;
  std::optional<Fraction> first;
  const auto meet = [&](const Box& box) {
    const auto entry = entry_into(box, from, step);
    if (entry && (!first || *entry < *first)) first = entry;
  };
  if (!bounds().holds(to)) std::ranges::for_each(beyond_edges(size_), meet);
  if (walls != nullptr) walls->for_each_in(Box::around(from, to), meet);
  if (!first) return std::nullopt;

  return stop_at(*first, from, step,
                 [&](Vec at) { return walls != nullptr ? !is_open(at) : !bounds().holds(at); });
}

bool Arena::can_see(Vec from, Vec to) const {
  if (is_far_from_walls(from, to - from)) return true;
  bool blocked = false;
  walls_->for_each_in(Box::around(from, to), [&](const Box& wall) {
    blocked = blocked || entry_into(wall, from, to - from).has_value();
  });
  return !blocked || !is_open(from);
}

}  // namespace volley

// The playing field: its edges, its walls, and the lattice (grid) to which positions on the wire
// are quantized.
#pragma once

#include <memory>
#include <optional>

#include "protocol/motion/angle.hpp"
#include "protocol/motion/walls.hpp"

namespace volley {

/// Where a moving point hits a wall or an edge. `turns_x` and `turns_y` say which components of its
/// velocity a bounce reverses.
struct Stop {
  Vec point;  // The last point before the obstacle.
  Moment moment = 0;
  bool turns_x = false;
  bool turns_y = false;

  [[nodiscard]] Angle reflected(Angle angle) const;
};

/// The rectangle from (0, 0) to `size`, exclusive. Copies share their walls.
class Arena {
 public:
  static constexpr std::int32_t min_side_units = 64;
  static constexpr std::int32_t max_side_units = 32768;

  Arena() = default;
  /// The walls are clipped to the arena and rounded outward to the lattice, so thin ones survive.
  explicit Arena(Vec size, std::vector<Box> walls = {});

  [[nodiscard]] Vec size() const { return size_; }
  [[nodiscard]] Box bounds() const { return {{}, size_}; }
  [[nodiscard]] std::span<const Box> walls() const {
    return walls_ ? walls_->boxes() : std::span<const Box>{};
  }

  /// Visits the walls that overlap the area, some of them more than once.
  template <class Visit>
  void for_each_wall_in(const Box& area, Visit visit) const {
    if (walls_) walls_->for_each_in(area, visit);
  }

  /// Lattice points are 2^lattice_shift raw steps apart: an eighth of a unit, or more if 16 bits
  /// would not otherwise span the arena.
  [[nodiscard]] int lattice_shift() const { return lattice_shift_; }

  /// The nearest lattice point inside the arena. Players stand and bullets start on these, so a
  /// client has the very numbers that the server simulates from.
  [[nodiscard]] Vec snap(Vec point) const;
  /// Rounds down to the lattice. The result is in a wall only if the point itself is.
  [[nodiscard]] Vec snap_down(Vec point) const;
  [[nodiscard]] Fixed up_to_lattice(Fixed length) const;

  /// Whether all of the area is inside the arena and outside its walls.
  [[nodiscard]] bool is_open(const Box& area) const;
  [[nodiscard]] bool is_open(Vec point) const { return is_open(Box::around(point, point)); }
  /// The square that collides with walls for a body of this radius.
  [[nodiscard]] Box footprint(Vec position, Fixed radius) const;

  /// Raycasts, and returns the first wall or edge hit, or `nullopt`. A ray that starts inside a
  /// wall stops at once.
  [[nodiscard]] std::optional<Stop> cast(Vec from, Vec to) const {
    if (bounds().holds(to) && is_far_from_walls(from, to - from)) return std::nullopt;
    return cast(from, to, walls_.get());
  }
  /// Like `cast`, but ignores walls.
  [[nodiscard]] std::optional<Stop> cast_to_edge(Vec from, Vec to) const;
  /// Line of sight: whether no wall is between the points. Always true if `from` is inside a wall.
  [[nodiscard]] bool can_see(Vec from, Vec to) const;

  /// Returns a body's position after the step, sliding along any wall or edge that it meets.
  [[nodiscard]] Vec slide(Vec from, Vec step, Fixed radius) const;

 private:
  [[nodiscard]] std::optional<Stop> cast(Vec from, Vec to, const Walls* walls) const;
  /// A conservative test: true only if no wall is within `offset` of the point, along either axis.
  [[nodiscard]] bool is_far_from_walls(Vec point, Vec offset, Fixed margin = {}) const {
    return !walls_ ||
           std::max(magnitude(offset.x), magnitude(offset.y)) + margin < walls_->clearance(point);
  }
  Vec size_;
  int lattice_shift_ = Fixed::fraction_bits - 3;
  std::shared_ptr<const Walls> walls_;  // Null if there are none.
};

}  // namespace volley

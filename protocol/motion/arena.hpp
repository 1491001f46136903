// The playing field: its edges, its walls, and the lattice of its points that the wire can name.
#pragma once

#include <memory>
#include <optional>

#include "protocol/motion/angle.hpp"
#include "protocol/motion/walls.hpp"

namespace volley {

/// Where a moving point meets a wall or an edge.
struct Stop {
  Vec point;  // The last free one.
  Moment moment = 0;
  bool turns_x = false;
  bool turns_y = false;

  [[nodiscard]] Angle reflected(Angle angle) const;
};

/// The rectangle from (0, 0) up to, but without, `size`. Copies share their walls.
class Arena {
 public:
  static constexpr std::int32_t min_side_units = 64;
  static constexpr std::int32_t max_side_units = 32768;

  Arena() = default;
  /// The walls are cut to the arena and grown to its lattice, so that no thin one is lost.
  explicit Arena(Vec size, std::vector<Box> walls = {});

  [[nodiscard]] Vec size() const { return size_; }
  [[nodiscard]] Box bounds() const { return {{}, size_}; }
  [[nodiscard]] std::span<const Box> walls() const {
    return walls_ ? walls_->boxes() : std::span<const Box>{};
  }

  /// Lattice points are 2^lattice_shift raw steps apart: an eighth of a unit, or as much more as
  /// lets 16 bits span the arena.
  [[nodiscard]] int lattice_shift() const { return lattice_shift_; }

  /// The nearest lattice point inside the arena. Players stand and bullets start on these, so a
  /// client has the very numbers that the server simulates from.
  [[nodiscard]] Vec snap(Vec point) const;
  /// The lattice point up and to the left, which is in a wall only if the point itself is.
  [[nodiscard]] Vec snap_down(Vec point) const;
  [[nodiscard]] Fixed up_to_lattice(Fixed length) const;

  /// Whether all of the area is inside the arena and outside its walls.
  [[nodiscard]] bool is_open(const Box& area) const;
  [[nodiscard]] bool is_open(Vec point) const { return is_open(Box::around(point, point)); }
  /// The square that a body of this radius is to the walls.
  [[nodiscard]] Box footprint(Vec position, Fixed radius) const;

  /// The first wall or edge on the way. From inside a wall, the way ends at once.
  [[nodiscard]] std::optional<Stop> cast(Vec from, Vec to) const {
    if (bounds().holds(to) && is_far_from_walls(from, to - from)) return std::nullopt;
    return cast(from, to, walls_.get());
  }
  /// The same for something that flies over walls.
  [[nodiscard]] std::optional<Stop> cast_to_edge(Vec from, Vec to) const;
  /// Whether no wall is between them. What is on top of a wall sees everything.
  [[nodiscard]] bool can_see(Vec from, Vec to) const;

  /// Where a body gets to, sliding along what is in its way.
  [[nodiscard]] Vec slide(Vec from, Vec step, Fixed radius) const;

 private:
  [[nodiscard]] std::optional<Stop> cast(Vec from, Vec to, const Walls* walls) const;
  /// True only if no wall is within the offset's reach of the point, along either axis.
  [[nodiscard]] bool is_far_from_walls(Vec point, Vec offset, Fixed margin = {}) const {
    return !walls_ ||
           std::max(magnitude(offset.x), magnitude(offset.y)) + margin < walls_->clearance(point);
  }
  Vec size_;
  int lattice_shift_ = Fixed::fraction_bits - 3;
  std::shared_ptr<const Walls> walls_;  // Null if there are none.
};

}  // namespace volley

// The playing field: its edges, its walls, and the lattice (grid) to which positions on the wire
// are quantized.
#pragma once

#include <memory>
#include <optional>

#include "protocol/motion/angle.hpp"
#include "protocol/motion/ray.hpp"
#include "protocol/motion/walls.hpp"

namespace volley {

/// The rectangle from (0, 0) to `size`, exclusive. Copies share their walls.
class Arena {
 public:
  static constexpr std::int32_t min_side_units = 64;
  static constexpr std::int32_t max_side_units = 32768;

  Arena() = default;
  /// The walls are clipped to the arena and rounded outward to the lattice, so thin ones survive.
  explicit Arena(Vec size, std::vector<Box> walls = {}, std::vector<Box> low_walls = {});

  [[nodiscard]] Vec size() const { return size_; }
  [[nodiscard]] Box bounds() const { return {{}, size_}; }
  [[nodiscard]] std::span<const Box> walls() const {
    return walls_ ? walls_->boxes() : std::span<const Box>{};
  }

  /// These stop bodies, but neither bullets nor sight. Only `Obstacles` takes them into account.
  [[nodiscard]] std::span<const Box> low_walls() const {
    return low_walls_ ? low_walls_->boxes() : std::span<const Box>{};
  }

  // These two visit those that overlap the area, some of them more than once.
  template <class Visit>
  void for_each_low_wall_in(const Box& area, Visit visit) const {
    if (low_walls_) low_walls_->for_each_in(area, visit);
  }
  template <class Visit>
  void for_each_wall_in(const Box& area, Visit visit) const {
    if (walls_) walls_->for_each_in(area, visit);
  }

  /// Lattice points are 2^lattice_shift raw steps apart: an eighth of a unit, or more if 16 bits
  /// would not otherwise span the arena.
  [[nodiscard]] int lattice_shift() const { return lattice_shift_; }

  /// The nearest lattice point inside the arena. Players stand and bullets start on these, so a
  /// client has the very numbers that the server simulates from.
  [[nodiscard]] Vec snap(Vec point) const {
    const Fixed half{1 << (lattice_shift_ - 1)};
    return snap_down(point + Vec{half, half});
  }
  /// Rounds down to the lattice. The result is in a wall only if the point itself is.
  [[nodiscard]] Vec snap_down(Vec point) const {
    const auto snap_axis = [this](Fixed value, Fixed side) {
      return Fixed{std::min(std::max(value.raw, 0), side.raw - 1) >> lattice_shift_
                                                                         << lattice_shift_};
    };
    return {snap_axis(point.x, size_.x), snap_axis(point.y, size_.y)};
  }
  [[nodiscard]] Fixed up_to_lattice(Fixed length) const;

  /// The nearest place at which a body of that radius is inside the arena.
  [[nodiscard]] Vec confined(Vec point, Fixed radius) const {
    const auto along = [radius](Fixed value, Fixed side) {
      return Fixed{std::min(std::max(value.raw, radius.raw), side.raw - radius.raw)};
    };
    return {along(point.x, size_.x), along(point.y, size_.y)};
  }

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

  /// A conservative test: true only if no wall is within `offset` of the point, along either axis.
  [[nodiscard]] bool is_far_from_walls(Vec point, Vec offset, Fixed margin = {}) const {
    return !walls_ ||
           std::max(magnitude(offset.x), magnitude(offset.y)) + margin < walls_->clearance(point);
  }

 private:
  [[nodiscard]] std::optional<Stop> cast(Vec from, Vec to, const Walls* walls) const;
  [[nodiscard]] std::shared_ptr<const Walls> indexed(std::vector<Box> walls) const;

  Vec size_;
  int lattice_shift_ = Fixed::fraction_bits - 3;
  // Each is null if there are none.
  std::shared_ptr<const Walls> walls_;
  std::shared_ptr<const Walls> low_walls_;
};

}  // namespace volley

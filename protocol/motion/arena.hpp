// The playing field, and the lattice of its points that the wire can name.
#pragma once

#include "protocol/motion/fixed.hpp"

namespace volley {

/// The rectangle from (0, 0) up to, but without, `size`.
class Arena {
 public:
  static constexpr std::int32_t max_side_units = 32768;

  Arena() = default;
  explicit Arena(Vec size);

  [[nodiscard]] Vec size() const { return size_; }

  /// Lattice points are 2^lattice_shift raw steps apart: an eighth of a unit, or as much more as
  /// lets 16 bits span the arena.
  [[nodiscard]] int lattice_shift() const { return lattice_shift_; }

  /// The nearest lattice point inside the arena. Players stand and bullets start on these, so a
  /// client has the very numbers that the server simulates from.
  [[nodiscard]] Vec snap(Vec point) const;

 private:
  Vec size_;
  int lattice_shift_ = Fixed::fraction_bits - 3;
};

}  // namespace volley

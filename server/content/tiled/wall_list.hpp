// Collects a map's walls, and joins those that make one rectangle.
#pragma once

#include <vector>

#include "protocol/motion/geometry.hpp"

namespace volley::content::tiled {

class WallList {
 public:
  void add(const Box& wall);
  /// Then it takes no more, and the map cannot be used.
  [[nodiscard]] bool has_overflowed() const { return walls_.size() > max_pieces; }
  [[nodiscard]] std::vector<Box> joined() &&;

 private:
  static constexpr std::size_t max_pieces = 1 << 20;

  std::vector<Box> walls_;
};

}  // namespace volley::content::tiled

// Collects a map's walls, and merges adjacent ones that form one rectangle.
#pragma once

#include <vector>

#include "protocol/motion/geometry.hpp"

namespace volley::content::tiled {

class WallList {
 public:
  void add(const Box& wall);
  /// Whether there are too many walls. If so, `add` ignores further ones and the map is unusable.
  [[nodiscard]] bool has_overflowed() const { return walls_.size() > max_pieces; }
  [[nodiscard]] std::vector<Box> joined() &&;

 private:
  static constexpr std::size_t max_pieces = 1 << 20;

  std::vector<Box> walls_;
};

}  // namespace volley::content::tiled

// Rectangles in a map's pixels, and the objects that make them.
#pragma once

#include "server/content/tiled/element.hpp"

namespace volley::content::tiled {

struct Point {
  double x = 0;
  double y = 0;
};

struct Rectangle {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  [[nodiscard]] static Rectangle at(Point corner, Point size) {
    return {corner.x, corner.y, corner.x + size.x, corner.y + size.y};
  }
  [[nodiscard]] Rectangle moved(Point by) const {
    return {left + by.x, top + by.y, right + by.x, bottom + by.y};
  }
  [[nodiscard]] Point size() const { return {right - left, bottom - top}; }

  /// Maps this rectangle, whose coordinates are fractions from 0 to 1, into `frame`.
  [[nodiscard]] Rectangle within(const Rectangle& frame) const {
    const auto [width, height] = frame.size();
    return Rectangle{left * width, top * height, right * width, bottom * height}.moved(
        {frame.left, frame.top});
  }
};

/// Converts a rectangle from an object's coordinates to the map's, applying its rotation and
/// position. Reports a mistake and returns `nullopt` unless the object is an axis-aligned rectangle
/// or a point.
[[nodiscard]] std::optional<Rectangle> place_with(const Document& document, const Element& object,
                                                  Rectangle part);

/// An object's whole rectangle, relative to its position.
[[nodiscard]] Rectangle extent_of(const Document& document, const Element& object);

}  // namespace volley::content::tiled

// Shapes in a map's pixels, the objects that make them, and the rectangles that stand for them.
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

/// A polygon, a polyline or a point.
struct Outline {
  std::vector<Point> points;
  bool is_closed = true;

  /// The upright box around it.
  [[nodiscard]] Rectangle bounds() const;
  [[nodiscard]] bool is_upright_rectangle() const;
};

/// Returns the object's shape, turned and moved to its place. `frame` is its rectangle before that,
/// which a polygon or a polyline does without.
[[nodiscard]] Outline outline_of(const Document& document, const Element& object,
                                 const Rectangle& frame);

/// Returns the outline itself if it is an upright rectangle. Otherwise returns the runs of the
/// cells inside `clip` that it covers any of, row by row.
[[nodiscard]] std::vector<Rectangle> rectangles_of(const Outline& outline, Point cell,
                                                   const Rectangle& clip);

/// An upper bound on the steps that `rectangles_of` takes.
[[nodiscard]] std::size_t cost_of(const Outline& outline, Point cell, const Rectangle& clip);

/// Other shapes than rectangles are cut into cells of this share of a tile's side.
constexpr double shape_cell = 0.25;

/// An object's whole rectangle, relative to its position.
[[nodiscard]] Rectangle extent_of(const Document& document, const Element& object);

}  // namespace volley::content::tiled

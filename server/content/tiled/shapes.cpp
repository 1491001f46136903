#include "server/content/tiled/shapes.hpp"

#include <cmath>

namespace volley::content::tiled {

std::optional<Rectangle> place_with(const Document& document, const Element& object,
                                    Rectangle part) {
  for (const std::string shape : {"ellipse", "capsule", "polygon", "polyline", "text"}) {
    if (object.child(shape) == nullptr) continue;
    document.complain(object, "the shape " + shape + " is not supported; use rectangles");
    return std::nullopt;
  }
  const double quarters = document.number(object, "rotation") / 90;
  if (quarters != std::round(quarters)) {
    document.complain(object, "only rotations by a multiple of 90 degrees are supported");
    return std::nullopt;
  }
  for (auto turns = std::llround(quarters) & 3; turns > 0; --turns) {
    part = {-part.bottom, part.left, -part.top, part.right};
  }
  return part.moved({document.number(object, "x"), document.number(object, "y")});
}

Rectangle extent_of(const Document& document, const Element& object) {
  return Rectangle::at({}, {document.number(object, "width"), document.number(object, "height")});
}

}  // namespace volley::content::tiled

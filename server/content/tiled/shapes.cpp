#include "server/content/tiled/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <sstream>

namespace volley::content::tiled {
namespace {

constexpr int ellipse_corners = 64;

// Rounded, so that right angles are exact and every C library gives the same.
Point direction_at(double degrees) {
  constexpr double precision = 1 << 30;
  const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
  return {std::round(std::cos(radians) * precision) / precision,
          std::round(std::sin(radians) * precision) / precision};
}

// The frame with corners that are quarters of an ellipse.
std::vector<Point> rounded(const Rectangle& frame, Point radii) {
  std::vector<Point> points;
  for (int corner = 0; corner < ellipse_corners; ++corner) {
    const Point way = direction_at((corner + 0.5) * 360 / ellipse_corners);
    points.push_back(
        {(way.x > 0 ? frame.right - radii.x : frame.left + radii.x) + way.x * radii.x,
         (way.y > 0 ? frame.bottom - radii.y : frame.top + radii.y) + way.y * radii.y});
  }
  return points;
}

std::vector<Point> points_in(const Document& document, const Element& object,
                             const Element& shape) {
  constexpr double far = 1e9;
  std::istringstream text{std::string(shape.get("points"))};
  std::vector<Point> points;
  Point point;
  for (char comma = 0; text >> point.x >> comma >> point.y;)
    points.push_back({std::clamp(point.x, -far, far), std::clamp(point.y, -far, far)});
  if (!text.eof())
    document.complain(object, "its points are damaged; save the map again from Tiled");
  if (points.empty()) points.emplace_back();
  return points;
}

Outline unplaced_outline_of(const Document& document, const Element& object,
                            const Rectangle& frame) {
  const auto [width, height] = frame.size();
  if (const Element* polygon = object.child("polygon"))
    return {points_in(document, object, *polygon)};
  if (const Element* line = object.child("polyline"))
    return {points_in(document, object, *line), false};
  if (width > 0 && height > 0) {
    const double half = std::min(width, height) / 2;
    if (object.child("ellipse") != nullptr) return {rounded(frame, {width / 2, height / 2})};
    if (object.child("capsule") != nullptr) return {rounded(frame, {half, half})};
  }
  return {{{frame.left, frame.top},
           {frame.right, frame.top},
           {frame.right, frame.bottom},
           {frame.left, frame.bottom}}};
}

struct CellSpan {
  double first = 0;
  double last = 0;  // Excluded.
};

// Returns the cells that the stretch covers any of. One of no length takes the cell after it.
CellSpan cells_over(double from, double to, double cell) {
  const double first = std::floor(std::min(from, to) / cell);
  return {first, std::max(std::ceil(std::max(from, to) / cell), first + 1)};
}

CellSpan rows_of(const Outline& outline, Point cell, const Rectangle& clip) {
  const Rectangle bounds = outline.bounds();
  return {std::floor(std::max(bounds.top, clip.top) / cell.y),
          std::floor(std::min(bounds.bottom, clip.bottom) / cell.y) + 1};
}

// What the outline's edges pass through in the row, and what is inside it at the row's middle.
std::vector<CellSpan> spans_in_row(const Outline& outline, double top, Point cell) {
  const double bottom = top + cell.y;
  const double middle = top + cell.y / 2;
  const std::vector<Point>& points = outline.points;
  std::vector<CellSpan> spans;
  std::vector<double> crossings;
  for (std::size_t at = outline.is_closed ? 0 : 1; at < points.size(); ++at) {
    const Point a = points[at == 0 ? points.size() - 1 : at - 1];
    const Point b = points[at];
    const double low = std::min(a.y, b.y);
    const double high = std::max(a.y, b.y);
    if (low >= bottom || high < top || (high == top && (outline.is_closed || low < high))) continue;
    const auto x_at = [&](double y) {
      return a.x + (b.x - a.x) * (std::clamp(y, low, high) - a.y) / (b.y - a.y);
    };
    // An edge of an area that lies between two columns belongs to the one inside.
    if (!outline.is_closed || a.x != b.x || std::fmod(a.x, cell.x) != 0)
      spans.push_back(low == high ? cells_over(a.x, b.x, cell.x)
                                  : cells_over(x_at(top), x_at(bottom), cell.x));
    if (outline.is_closed && low <= middle && middle < high) crossings.push_back(x_at(middle));
  }
  std::ranges::sort(crossings);
  for (std::size_t at = 1; at < crossings.size(); at += 2)
    spans.push_back(cells_over(crossings[at - 1], crossings[at], cell.x));
  std::ranges::sort(spans, {}, &CellSpan::first);
  return spans;
}

}  // namespace

Rectangle Outline::bounds() const {
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
  return {left.x, top.y, right.x, bottom.y};
}

bool Outline::is_upright_rectangle() const {
  if (!is_closed || points.size() != 4) return false;
  const auto goes_round = [this](double Point::* first, double Point::* second) {
    return points[0].*first == points[1].*first && points[1].*second == points[2].*second &&
           points[2].*first == points[3].*first && points[3].*second == points[0].*second;
  };
  return goes_round(&Point::x, &Point::y) || goes_round(&Point::y, &Point::x);
}

Outline outline_of(const Document& document, const Element& object, const Rectangle& frame) {
  Outline outline = unplaced_outline_of(document, object, frame);
  const Point turn = direction_at(document.number(object, "rotation"));
  const Point origin{document.number(object, "x"), document.number(object, "y")};
  for (Point& point : outline.points)
    point = {point.x * turn.x - point.y * turn.y + origin.x,
             point.x * turn.y + point.y * turn.x + origin.y};
  return outline;
}

std::vector<Rectangle> rectangles_of(const Outline& outline, Point cell, const Rectangle& clip) {
  if (outline.is_upright_rectangle()) return {outline.bounds()};
  std::vector<Rectangle> runs;
  const CellSpan rows = rows_of(outline, cell, clip);
  for (auto row = std::llround(rows.first); row < std::llround(rows.last); ++row) {
    const double top = static_cast<double>(row) * cell.y;
    for (const auto [first, last] : spans_in_row(outline, top, cell)) {
      if (!runs.empty() && runs.back().top == top && runs.back().right >= first * cell.x) {
        runs.back().right = std::max(runs.back().right, last * cell.x);
      } else {
        runs.push_back({first * cell.x, top, last * cell.x, static_cast<double>(row + 1) * cell.y});
      }
    }
  }
  return runs;
}

std::size_t cost_of(const Outline& outline, Point cell, const Rectangle& clip) {
  if (outline.is_upright_rectangle()) return 0;
  const CellSpan rows = rows_of(outline, cell, clip);
  // An edge in a row is several times the work of a tile.
  return 4 * outline.points.size() *
         static_cast<std::size_t>(std::max(rows.last - rows.first, 0.0));
}

Rectangle extent_of(const Document& document, const Element& object) {
  return Rectangle::at({}, {document.number(object, "width"), document.number(object, "height")});
}

}  // namespace volley::content::tiled

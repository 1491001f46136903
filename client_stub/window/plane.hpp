// Points and boxes for drawing, in floating point.
#pragma once

#include <cmath>
#include <numbers>

namespace volley::window {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;

struct Point {
  float x = 0;
  float y = 0;

  [[nodiscard]] static Point polar(float length, float angle) {
    return {length * std::cos(angle), length * std::sin(angle)};
  }
  [[nodiscard]] float length() const { return std::hypot(x, y); }
  [[nodiscard]] float angle() const { return std::atan2(y, x); }

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, float times) { return {a.x * times, a.y * times}; }
};

/// Returns the position of any C API struct that has `x` and `y`.
template <class Thing>
[[nodiscard]] Point place_of(const Thing& thing) {
  return {thing.x, thing.y};
}

struct Area {
  Point corner;
  Point size;

  [[nodiscard]] Point centre() const { return corner + size * 0.5F; }
  [[nodiscard]] Area grown(float by) const {
    return {corner - Point{by, by}, size + Point{2 * by, 2 * by}};
  }
  [[nodiscard]] bool holds(Point point) const {
    const Point in = point - corner;
    return in.x >= 0 && in.y >= 0 && in.x < size.x && in.y < size.y;
  }
};

/// Maps world or HUD units to the window's pixels.
struct ViewTransform {
  Point origin;  // The point at the window's top left.
  float scale = 1;

  [[nodiscard]] Point to_pixels(Point point) const { return (point - origin) * scale; }
  [[nodiscard]] Point from_pixels(Point pixel) const { return origin + pixel * (1 / scale); }
};

}  // namespace volley::window
